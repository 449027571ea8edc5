package dev.loopscope.text;

/** The keys of {@code cause.properties}: hidden jobs, rejections and messages in explanations. */
public enum CauseText implements TextKey {
  RULE_RETURNED_PROMISE,
  RULE_ASYNC_RETURN,
  RULE_FINALLY_DELAY,
  RULE_PROMISE_ADOPTION,
  RULE_SKIPPED_HANDLER,
  RULE_COMBINATOR_DELAY,
  FACT_HIDDEN_JOBS,
  RETURNED,
  ASYNC_RETURNED,
  FINALLY,
  ADOPTED,
  SKIPPED,
  COMBINED,
  COST_ONE,
  COST_TWO,
  COST_MANY,
  UNKNOWN_LINE,
  REJECTED,
  REJECTED_BY_HOST,
  REJECTION_PASSED,
  REJECTION_OMITTED,
  RULE_MESSAGE_ORDER,
  FACT_MESSAGE_ORDER,
  POSTED,
  POSTED_WITHOUT_LINE,
  OUTPUT_POSTED,
  MAIN_THREAD,
  WORKER_THREAD;

  private final String id = "cause." + name();

  @Override
  public String getId() {
    return id;
  }
}
