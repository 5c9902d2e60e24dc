/** What the host and a guest of a session share: options, events, and the world of each match. */
@NullMarked
package dev.gatun.match.session;

import org.jspecify.annotations.NullMarked;
