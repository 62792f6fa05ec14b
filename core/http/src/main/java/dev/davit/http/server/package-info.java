/** Listening, routing and access: everything that does not depend on what the routes do. */
@NullMarked
package dev.davit.http.server;

import org.jspecify.annotations.NullMarked;
