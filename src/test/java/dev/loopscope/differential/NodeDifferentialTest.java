package dev.loopscope.differential;

/** Compares race-free programs of ticks, timers and single I/O requests with Node 22. */
class NodeDifferentialTest extends DifferentialSuite {
  NodeDifferentialTest() {
    super(
        new Configuration(
            "node",
            NodeReferenceHost::new,
            NodeProgramGenerator::generateProgram,
            RacePolicy.FORBIDDEN,
            /* recordedProgramCount= */ 300,
            /* liveProgramCount= */ 200));
  }
}
