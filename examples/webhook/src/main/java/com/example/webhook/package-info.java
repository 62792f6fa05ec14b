@NullMarked
package com.example.webhook;

import org.jspecify.annotations.NullMarked;
