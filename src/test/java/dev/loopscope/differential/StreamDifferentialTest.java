package dev.loopscope.differential;

/** Compares programs of in-memory streams, pipelines and readline with Node 22. */
class StreamDifferentialTest extends DifferentialSuite {
  StreamDifferentialTest() {
    super(
        new Configuration(
            "stream",
            NodeReferenceHost::new,
            StreamProgramGenerator::generateProgram,
            RacePolicy.FORBIDDEN,
            /* recordedProgramCount= */ 150,
            /* liveProgramCount= */ 50));
  }
}
