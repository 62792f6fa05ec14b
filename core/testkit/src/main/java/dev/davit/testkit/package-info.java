/** For the tests of plugins: fakes of what the core gives them, and the contracts to inherit. */
@NullMarked
package dev.davit.testkit;

import org.jspecify.annotations.NullMarked;
