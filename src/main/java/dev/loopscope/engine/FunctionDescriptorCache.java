package dev.loopscope.engine;

import static java.util.Objects.requireNonNullElse;

import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.builtins.JSFunctionData;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import dev.loopscope.engine.inspect.ValueInspector;
import dev.loopscope.engine.syntax.ConsoleCallFinder;
import dev.loopscope.snippet.PackageNames;
import dev.loopscope.text.TextTruncator;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.SourceSpan;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Creates and caches function descriptors without running snippet code. */
final class FunctionDescriptorCache {
  private static final int MAX_NAME_LENGTH = 34;
  private static final Pattern CONSOLE_CALL_PATTERN =
      Pattern.compile(
          "console\\s*\\.\\s*(\\w+)\\s*\\(\\s*+('[^'\\n"
              + "]*+'|\"[^\"\\n"
              + "]*+\"|`[^`\\n"
              + "]*+`|[\\w.]++(?=\\s*[,)]))");
  private static final Pattern SYMBOL_METHOD_PATTERN =
      Pattern.compile("(?:async\\s*+)?\\*?\\s*+(\\[Symbol\\.\\w++])\\s*+\\(");

  private static final Pattern WHITESPACE_PATTERN = Pattern.compile("\\s+");
  private static final Pattern LINE_COMMENT_PATTERN = Pattern.compile("(?m)(?<=^|\\s)//.*$");

  private final Realm realm;
  private final IdentityHashMap<JSFunctionData, FunctionDescriptor> descriptors =
      new IdentityHashMap<>();

  FunctionDescriptorCache(Realm realm) {
    this.realm = realm;
  }

  /** Returns {@code text} on one line, without line comments, truncated to {@code maxLength}. */
  static String abbreviateSource(CharSequence text, int maxLength) {
    String prefix = text.subSequence(0, Math.min(text.length(), maxLength * 16)).toString();
    String line =
        WHITESPACE_PATTERN
            .matcher(LINE_COMMENT_PATTERN.matcher(prefix).replaceAll(""))
            .replaceAll(" ")
            .strip();
    return TextTruncator.truncateToFit(line, maxLength);
  }

  /** Returns whether {@code name} is empty or one that GraalJS generates, such as {@code :=>}. */
  static boolean isAnonymousName(String name) {
    return name.isEmpty() || name.startsWith(":");
  }

  void registerTopLevel(JSFunctionData functionData, ScriptSource script) {
    if (script.origin() == ScriptSource.Origin.PACKAGE) {
      return;
    }
    boolean isLibrary = script.origin() == ScriptSource.Origin.LIBRARY;
    String fileName = script.name().substring(script.name().lastIndexOf('/') + 1);
    descriptors.put(
        functionData,
        new FunctionDescriptor(
            isLibrary ? Card.Kind.MODULE : Card.Kind.SCRIPT,
            fileName,
            isLibrary ? script.name() : "",
            script.getStartSpan()));
  }

  void registerAnonymous(JSFunctionData functionData, ScriptSource script) {
    SourceSpan startSpan = script.getStartSpan();
    SourceSpan fullSpan =
        startSpan.exists() ? startSpan.withEnd(script.text().length()) : startSpan;
    descriptors.put(
        functionData,
        new FunctionDescriptor(
            Card.Kind.FUNCTION,
            deriveDisplayName(
                script.text().strip(),
                ConsoleCallFinder.findCallOffsets(script.text()).stream()
                    .map(script.text()::substring)),
            "",
            fullSpan));
  }

  FunctionDescriptor getDescriptor(Object value) {
    if (value instanceof JSFunctionObject.Bound boundFunction) {
      return getDescriptor(boundFunction.getBoundTargetFunction());
    }
    if (!(value instanceof JSFunctionObject function)) {
      return FunctionDescriptor.ofBuiltIn(ValueInspector.formatPreview(value));
    }
    HostFunctionFactory.Definition definition = HostFunctionFactory.getDefinition(function);
    if (definition != null) {
      return requireNonNullElse(definition.callee(), FunctionDescriptor.ofBuiltIn("callback"));
    }
    return descriptors.computeIfAbsent(
        function.getFunctionData(), functionData -> createDescriptor(function, functionData));
  }

  private FunctionDescriptor createDescriptor(
      JSFunctionObject function, JSFunctionData functionData) {
    String name = functionData.getName().toJavaStringUncached();
    if (GraalInternals.getHiddenProperty(function, GraalInternals.PROMISE_KEY) != null) {
      return FunctionDescriptor.ofBuiltIn(
          GraalInternals.getRootNodeName(function).contains("Reject") ? "reject" : "resolve");
    }
    RootNode rootNode = functionData.isBuiltin() ? null : functionData.getRootNode();
    SourceSection section = rootNode == null ? null : rootNode.getSourceSection();
    if (section == null || !section.isAvailable()) {
      return FunctionDescriptor.ofBuiltIn(name);
    }
    String packageName = PackageNames.findOwningPackage(section.getSource().getName());
    if (packageName != null) {
      return FunctionDescriptor.ofPackage(packageName, name);
    }
    if (name.equals(JSFunction.PROGRAM_FUNCTION_NAME)) {
      return new FunctionDescriptor(Card.Kind.FUNCTION, "eval", "", SourceSpan.NONE);
    }
    boolean isAnonymous = isAnonymousName(name);
    if (section.getSource().isInternal()) {
      String moduleName =
          section
              .getSource()
              .getName()
              .replace(TracerInstrument.LIBRARY_SOURCE_PREFIX, "")
              .replaceAll("/.*", "");
      return new FunctionDescriptor(
          Card.Kind.MODULE,
          isAnonymous ? moduleName : moduleName + ": " + name,
          moduleName,
          SourceSpan.NONE);
    }
    String displayName =
        isAnonymous
            ? deriveDisplayName(section)
            : functionData.isClassConstructor() ? "new " + name : name;
    return new FunctionDescriptor(
        Card.Kind.FUNCTION, displayName, "", realm.getProgramParser().toSpan(section));
  }

  private String deriveDisplayName(SourceSection section) {
    CharSequence text = realm.sourceMapper.toOriginalSection(section).getCharacters();
    List<Integer> callOffsets =
        text.toString().contains("console")
            ? ConsoleCallFinder.findCallOffsets(section)
            : List.of();
    return deriveDisplayName(
        text,
        callOffsets.stream()
            .map(
                offset ->
                    section.getSource().createSection(offset, section.getCharEndIndex() - offset))
            .map(callSection -> realm.sourceMapper.toOriginalSection(callSection).getCharacters()));
  }

  /**
   * Returns a display name for an anonymous function: the well-known symbol of a method, the first
   * of {@code consoleCalls} with a simple argument, or else its abbreviated {@code text}.
   *
   * @param consoleCalls for each console call that the function always reaches, the text from there
   */
  private static String deriveDisplayName(CharSequence text, Stream<CharSequence> consoleCalls) {
    Matcher symbolMethod = SYMBOL_METHOD_PATTERN.matcher(text);
    if (symbolMethod.lookingAt()) {
      return symbolMethod.group(1);
    }
    CharSequence name =
        consoleCalls
            .map(CONSOLE_CALL_PATTERN::matcher)
            .filter(Matcher::lookingAt)
            .<CharSequence>map(call -> call.group(1) + " " + call.group(2))
            .findFirst()
            .orElse(text);
    return abbreviateSource(name, MAX_NAME_LENGTH).replaceFirst(";$", "");
  }
}
