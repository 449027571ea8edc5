package dev.loopscope.differential;

/** Compares race-free programs of tasks, frames and DOM events with Chromium. */
class BrowserDifferentialTest extends DifferentialSuite {
  BrowserDifferentialTest() {
    super(
        new Configuration(
            "browser",
            ChromiumReferenceHost::new,
            BrowserProgramGenerator::generateProgram,
            RacePolicy.FORBIDDEN,
            /* recordedProgramCount= */ 300,
            /* liveProgramCount= */ 50));
  }
}
