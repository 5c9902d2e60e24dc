/**
 * The layer between UDP and QUIC. QUIC sees one fixed address for each peer, and a {@link
 * dev.gatun.quic.route.Route} chooses the path beneath it: direct where that works, and otherwise
 * through a relay. Only the socket's network thread uses this package, unless a method says
 * otherwise.
 */
@NullMarked
package dev.gatun.quic.route;

import org.jspecify.annotations.NullMarked;
