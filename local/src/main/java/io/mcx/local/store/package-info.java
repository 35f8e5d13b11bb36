/** The project's folder: immutable blocks, and manifests that are replaced atomically. */
package io.mcx.local.store;
