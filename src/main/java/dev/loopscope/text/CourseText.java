package dev.loopscope.text;

/** The keys of {@code course.properties}: the course and the presentation mode. */
public enum CourseText implements TextKey {
  MENU,
  FIND,
  NEXT,
  PREVIOUS,
  OPEN_DIRECTORY,
  BUILT_IN,
  RESET_PROGRESS,
  GOAL,
  TAKEAWAY,
  SEARCH,
  NO_SEARCH_RESULTS,
  PROGRESS,
  ROW,
  ROW_COMPLETED,
  EMPTY,
  UNREADABLE,
  LESSON_MISSING,
  PROBLEMS,
  PROBLEMS_SHOW,
  PROBLEM,
  PROBLEM_FILE_TYPE,
  PROBLEM_EMPTY,
  PROBLEM_TOO_DEEP,
  PROBLEM_ACCESS_DENIED,
  PROBLEM_TOO_MANY,
  PROBLEM_TOO_LONG,
  PROBLEM_FIELD,
  PRESENT,
  PRESENT_START,
  PRESENT_EXIT,
  PRESENT_KEY_STEPS,
  PRESENT_KEY_STEPS_TIP,
  PRESENT_FORWARD,
  PRESENT_BACK;

  private final String id = "course." + name();

  @Override
  public String getId() {
    return id;
  }
}
