package dev.loopscope.differential;

/** Compares programs whose clients talk to their own TCP or HTTP server with Node 22. */
class SocketDifferentialTest extends DifferentialSuite {
  SocketDifferentialTest() {
    super(
        new Configuration(
            "node-sockets",
            NodeReferenceHost::new,
            SocketProgramGenerator::generateProgram,
            RacePolicy.ALLOWED,
            /* recordedProgramCount= */ 80,
            /* liveProgramCount= */ 0));
  }
}
