/** What all commands share: finding games, common options, output and exit statuses. */
@NullMarked
package dev.gatun.host.cli;

import org.jspecify.annotations.NullMarked;
