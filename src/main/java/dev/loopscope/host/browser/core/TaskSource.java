package dev.loopscope.host.browser.core;

/**
 * The source of a task, which determines its priority. The names are those of
 * https://html.spec.whatwg.org/#generic-task-sources and of the specification of each API.
 */
public enum TaskSource {
  DOM_MANIPULATION,
  USER_INTERACTION,
  NETWORKING,
  NAVIGATION_AND_TRAVERSAL,
  TIMER,
  POSTED_MESSAGE,
  PORT_MESSAGE_QUEUE,
  WEB_SOCKET,
  FILE_READING,
  DATABASE_ACCESS,
  GEOLOCATION,
  PERFORMANCE_TIMELINE,
  INTERSECTION_OBSERVER,
  /**
   * MODEL: user input that has no listener. It is applied by an untraced task of normal priority.
   */
  UNOBSERVED_INPUT;

  TaskPriority getPriority() {
    return this == USER_INTERACTION ? TaskPriority.INPUT : TaskPriority.NORMAL;
  }
}
