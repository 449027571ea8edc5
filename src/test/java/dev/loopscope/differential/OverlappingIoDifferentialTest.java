package dev.loopscope.differential;

/** Compares programs with several I/O requests, timers or a worker in flight with Node 22. */
class OverlappingIoDifferentialTest extends DifferentialSuite {
  OverlappingIoDifferentialTest() {
    super(
        new Configuration(
            "node-overlapping-io",
            NodeReferenceHost::new,
            OverlappingIoProgramGenerator::generateProgram,
            RacePolicy.ALLOWED,
            /* recordedProgramCount= */ 80,
            /* liveProgramCount= */ 0));
  }
}
