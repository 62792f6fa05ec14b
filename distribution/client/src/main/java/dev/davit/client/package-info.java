/** A client of Davit's HTTP API. Start at {@link dev.davit.client.DavitClient}. */
@NullMarked
package dev.davit.client;

import org.jspecify.annotations.NullMarked;
