/**
 * Allocations and tasks as pure state machines: no clock, lock or I/O, so any race replays as a
 * list of inputs. The states are what the journal stores, so a change to them changes its format.
 */
@NullMarked
package dev.davit.lifecycle.machine;

import org.jspecify.annotations.NullMarked;
