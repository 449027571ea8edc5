package dev.loopscope.text;

/** The keys of {@code snippet.properties}: reading and diagnosing a snippet. */
public enum SnippetText implements TextKey {
  TOO_LONG,
  FILE_NOT_FOUND,
  IS_DIRECTORY,
  ACCESS_DENIED,
  READ_FAILED,
  NOT_UTF8,
  CURLY_QUOTE,
  HOMOGLYPH,
  ENTITY,
  LINE_NUMBERS,
  PROMPT,
  TYPE_SCRIPT_IN_JAVASCRIPT_FILE,
  JSX_IN_JAVASCRIPT_FILE,
  UNCLOSED_BRACKET,
  INVALID_PATH,
  DIRECTIVE_TYPO,
  UNKNOWN_DIRECTIVE,
  DIRECTIVE_PREFIX;

  private final String id = "snippet." + name();

  @Override
  public String getId() {
    return id;
  }
}
