@NullMarked
package dev.davit.cli.service;

import org.jspecify.annotations.NullMarked;
