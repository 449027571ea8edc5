package dev.loopscope.differential;

/** Compares pages that load scripts, modules and style sheets with Chromium. */
class ScriptLoadingDifferentialTest extends DifferentialSuite {
  ScriptLoadingDifferentialTest() {
    super(
        new Configuration(
            "browser-script-loading",
            ChromiumReferenceHost::new,
            ScriptLoadingProgramGenerator::generateProgram,
            RacePolicy.ALLOWED,
            /* recordedProgramCount= */ 80,
            /* liveProgramCount= */ 0));
  }
}
