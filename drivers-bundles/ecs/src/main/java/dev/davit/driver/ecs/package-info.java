/** Runs tasks on Amazon ECS. */
@NullMarked
package dev.davit.driver.ecs;

import org.jspecify.annotations.NullMarked;
