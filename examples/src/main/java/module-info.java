/** Small games, written on the public API alone. Hosts find them as services. */
module dev.gatun.examples {
  requires static org.jspecify;
  requires dev.gatun.rollback;
  requires dev.gatun.frame;
  requires dev.gatun.jolt;
  requires dev.gatun.replication;

  opens dev.gatun.examples.outpost to
      dev.gatun.ecs;

  provides dev.gatun.frame.drawing.Drawing.Provider with
      dev.gatun.examples.arena.ArenaDrawing,
      dev.gatun.examples.crowd.CrowdDrawing,
      dev.gatun.examples.outpost.OutpostDrawing,
      dev.gatun.examples.pyramid.PyramidDrawing,
      dev.gatun.examples.swarm.SwarmDrawing;
  provides dev.gatun.replication.Replication.Provider with
      dev.gatun.examples.arena.ArenaReplication,
      dev.gatun.examples.crowd.CrowdReplication;
  provides dev.gatun.rollback.Game with
      dev.gatun.examples.arena.Arena,
      dev.gatun.examples.crowd.Crowd,
      dev.gatun.examples.outpost.Outpost,
      dev.gatun.examples.pong.PongGame,
      dev.gatun.examples.pyramid.Pyramid,
      dev.gatun.examples.swarm.Swarm;
  provides dev.gatun.rollback.Bot.Provider with
      dev.gatun.examples.arena.ArenaBots,
      dev.gatun.examples.outpost.OutpostBots,
      dev.gatun.examples.pong.PongGame.Bots,
      dev.gatun.examples.pyramid.PyramidBots,
      dev.gatun.examples.swarm.SwarmBots;
}
