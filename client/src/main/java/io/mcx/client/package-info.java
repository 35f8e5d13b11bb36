/**
 * Settings, errors, retry and the connection to a project, shared by upload, export and scripts.
 */
package io.mcx.client;
