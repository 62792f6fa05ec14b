/** Drives the state machines: journals each step, and does the work that a state asks for. */
@NullMarked
package dev.davit.lifecycle.runner;

import org.jspecify.annotations.NullMarked;
