/** Real sockets: QUIC through Netty, invites, hole punching and a relay. */
module dev.gatun.quic {
  requires static transitive org.jspecify;
  requires transitive dev.gatun.match;
  requires io.netty.buffer;
  requires io.netty.codec;
  requires io.netty.codec.classes.quic;
  requires io.netty.common;
  requires io.netty.handler;
  requires io.netty.transport;
  requires org.bouncycastle.provider;

  exports dev.gatun.quic;
}
