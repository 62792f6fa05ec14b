/** What each route does. */
@NullMarked
package dev.davit.http.routes;

import org.jspecify.annotations.NullMarked;
