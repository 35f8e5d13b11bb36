/** The masking rules, shared by the SQL function and export; needs only the JDK. */
package io.mcx.masking;
