package dev.loopscope.host.node.stream;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.host.binding.ArgumentConverters;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.trace.UnitConversions;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The peer of a {@code readline.Interface} whose output is not a terminal. */
final class ReadlineInterface {
  private static final Pattern LINE_TERMINATOR = Pattern.compile("\r\n|\n|\r");
  private static final int MIN_CRLF_DELAY_MILLIS = 100;
  private static final int MAX_BUFFERED_LINES = 1024;

  private final NodeEnvironment env;
  private final JsValue jsObject;
  private final EventEmitterAdapter emitter;
  private final JsValue input;
  private final JsValue output;
  private final JsValue decoder;
  private final double crlfDelayMillis;
  private final StringBuilder partialLine = new StringBuilder();
  private String prompt;
  private String promptBeforeQuestion = "";
  private @Nullable Consumer<String> answerCallback;
  private @Nullable JsValue lineIterator;

  /** The time of the last chunk if it ended with a carriage return, and otherwise NaN. */
  private double carriageReturnMillis = Double.NaN;

  /** Initializes the receiver of {@code call}, whose arguments are options or two streams. */
  ReadlineInterface(NodeEnvironment env, HostCall call) {
    this.env = env;
    jsObject = call.getThis().withPeer(this);
    emitter = new EventEmitterAdapter(jsObject);
    JsValue options =
        call.getArgument(0).get("input").isTruthy()
            ? call.getArgument(0)
            : env.getRealm()
                .getValues()
                .createObject()
                .set("input", call.getArgument(0))
                .set("output", call.getArgument(1))
                .set("terminal", call.getArgument(3));
    input = options.get("input");
    output = options.get("output");
    if ((options.get("terminal").isUndefined() ? output.get("isTTY") : options.get("terminal"))
        .isTruthy()) {
      throw env.getAgent().abortAsUnsupported("readline.createInterface({ terminal: true })");
    }
    prompt = ArgumentConverters.toOptionalString(options.get("prompt"), "> ");
    JsValue crlfDelay = options.get("crlfDelay");
    crlfDelayMillis =
        Math.max(MIN_CRLF_DELAY_MILLIS, crlfDelay.isTruthy() ? crlfDelay.asNumber() : 0);
    decoder = env.requireBuiltIn("string_decoder").get("StringDecoder").newInstance();
    env.requireBuiltIn("events").call(jsObject);
    jsObject
        .set("line", "")
        .set("output", output)
        .set("input", input)
        .set("history", List.of())
        .set("crlfDelay", crlfDelayMillis)
        .set("terminal", false);
    listenToInput();
    closeOnAbort(env.getErrorFactory().validateSignalOption(options));
    input.callMethod("resume");
  }

  private void listenToInput() {
    var inputEmitter = new EventEmitterAdapter(input);
    List<Runnable> listenerRemovers =
        List.of(
            inputEmitter.addListener(
                "error", call -> emitter.emitEvent("error", call.getArgument(0))),
            inputEmitter.addListener("data", call -> handleChunk(call.getArgument(0))),
            inputEmitter.addListener("end", call -> handleInputEnd()));
    emitter.addOnceListener("close", call -> listenerRemovers.forEach(Runnable::run));
  }

  private void closeOnAbort(JsValue signal) {
    if (signal.get("aborted").isTruthy()) {
      env.queueInternalTick("readline: close", this::close);
    } else {
      Runnable listenerRemover = addAbortListener(signal, this::close);
      emitter.addOnceListener("close", call -> listenerRemover.run());
    }
  }

  /** Runs {@code action} when the optional {@code signal} aborts. Returns a listener remover. */
  private Runnable addAbortListener(JsValue signal, Runnable action) {
    if (signal.isUndefined()) {
      return () -> {};
    }
    JsValue listener =
        EventEmitterAdapter.createInternalFunction(env.getRealm(), call -> action.run());
    signal.callMethod("addEventListener", "abort", listener);
    return () -> signal.callMethod("removeEventListener", "abort", listener);
  }

  String getPrompt() {
    return prompt;
  }

  void setPrompt(String prompt) {
    this.prompt = prompt;
  }

  void writePrompt() {
    setPaused(false);
    writeOutput(prompt);
  }

  private void writeOutput(String text) {
    if (!output.isNullish()) {
      output.callMethod("write", text);
    }
  }

  /** Implements {@code write}, which treats {@code chunk} as input. */
  void writeInput(JsValue chunk) {
    setPaused(false);
    handleChunk(chunk);
  }

  /** Pauses or resumes the input. Returns the interface if {@code paused} changed its state. */
  @Nullable JsValue setPaused(boolean paused) {
    if (jsObject.get("paused").isTruthy() == paused) {
      return null;
    }
    String actionName = paused ? "pause" : "resume";
    input.callMethod(actionName);
    jsObject.set("paused", paused);
    emitter.emitEvent(actionName);
    return jsObject;
  }

  void close() {
    if (!jsObject.get("closed").isTruthy()) {
      setPaused(true);
      jsObject.set("closed", true);
      emitter.emitEvent("close");
    }
  }

  /**
   * Writes {@code question}, and passes the next line to {@code onAnswer}. If a question is already
   * pending, Node repeats it and discards the new one.
   *
   * @param options may have a {@code signal}, which cancels the question and runs {@code onAbort}
   */
  void askQuestion(String question, JsValue options, Consumer<String> onAnswer, Runnable onAbort) {
    JsValue signal = options.get("signal");
    if (signal.get("aborted").isTruthy()) {
      onAbort.run();
      return;
    }
    Runnable listenerRemover =
        addAbortListener(
            signal,
            () -> {
              if (takeAnswerCallback() != null) {
                writeOutput("\r\n");
              }
              onAbort.run();
            });
    if (jsObject.get("closed").isTruthy()) {
      throw env.getErrorFactory()
          .createException("Error", "ERR_USE_AFTER_CLOSE", "readline was closed");
    }
    if (answerCallback == null) {
      promptBeforeQuestion = prompt;
      prompt = question;
      answerCallback =
          line -> {
            listenerRemover.run();
            onAnswer.accept(line);
          };
    }
    writePrompt();
  }

  /** Ends the pending question, and returns its callback or null if there is none. */
  private @Nullable Consumer<String> takeAnswerCallback() {
    Consumer<String> callback = answerCallback;
    if (callback != null) {
      answerCallback = null;
      prompt = promptBeforeQuestion;
    }
    return callback;
  }

  JsValue getLineIterator() {
    if (lineIterator == null) {
      JsValue options =
          env.getRealm()
              .getValues()
              .createObject()
              .set("close", List.of("close"))
              .set("highWaterMark", MAX_BUFFERED_LINES)
              .withPeer(EventIteratorOption.FIRST_ARGUMENT_ONLY);
      lineIterator = env.requireBuiltIn("events").callMethod("on", jsObject, "line", options);
    }
    return lineIterator;
  }

  private void handleChunk(JsValue chunk) {
    if (chunk.isUndefined()) {
      return;
    }
    String text = decoder.callMethod("write", chunk).asString();
    double nowMillis = UnitConversions.toMillis(env.getAgent().getClock().getNanos());
    if (text.startsWith("\n") && nowMillis - carriageReturnMillis <= crlfDelayMillis) {
      text = text.substring(1);
    }
    carriageReturnMillis = text.endsWith("\r") ? nowMillis : Double.NaN;
    String[] lines = LINE_TERMINATOR.split(text, -1);
    if (lines.length > 1) {
      lines[0] = partialLine + lines[0];
      partialLine.setLength(0);
    }
    partialLine.append(lines[lines.length - 1]);
    for (int index = 0; index < lines.length - 1; index++) {
      Consumer<String> callback = takeAnswerCallback();
      if (callback == null) {
        emitter.emitEvent("line", lines[index]);
      } else {
        callback.accept(lines[index]);
      }
    }
  }

  private void handleInputEnd() {
    if (!partialLine.isEmpty()) {
      emitter.emitEvent("line", partialLine.toString());
    }
    close();
  }
}
