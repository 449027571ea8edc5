package dev.loopscope.cli;

import static java.util.Objects.requireNonNullElse;

import dev.loopscope.recorder.Recorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.ReplayBuilder;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.snippet.SnippetReadException;
import dev.loopscope.snippet.SnippetReader;
import dev.loopscope.snippet.SourceBundle;
import dev.loopscope.text.Language;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RecordingRequest;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options shared by all commands that record a file, and the method that records with them. */
final class SnippetOptions {
  static final String STANDARD_INPUT = "-";

  @Option(names = "--host", paramLabel = "browser|node", descriptionKey = "option.host")
  private @Nullable HostType host;

  @Option(
      names = "--language",
      paramLabel = "en|ko",
      descriptionKey = "option.language",
      converter = LanguageConverter.class)
  private Language language = Language.SYSTEM;

  TextLocalizer getLocalizer() {
    return TextLocalizer.of(language);
  }

  /** Records {@code file} to completion. An unreadable file produces a run with no steps. */
  RecordedFile recordFile(String file, InputStream standardInput, Recorder recorder) {
    try {
      RecordingRequest request = readRequest(file, standardInput).withoutVariables();
      long startNanos = System.nanoTime();
      Replay replay = recordRequest(request, recorder);
      return new RecordedFile(file, replay, System.nanoTime() - startNanos);
    } catch (SnippetReadException e) {
      var builder = new ReplayBuilder(RecordingRequest.of(file, "", host));
      builder.onStarted(requireNonNullElse(host, HostType.BROWSER));
      builder.onFinished(e.getRunResult());
      return new RecordedFile(file, builder.build(), 0);
    }
  }

  /** Records {@code request}, and blocks until its run has ended. */
  static Replay recordRequest(RecordingRequest request, Recorder recorder) {
    var builder = new ReplayBuilder(request);
    recorder.recordSnippet(request, builder).join();
    return builder.build();
  }

  private RecordingRequest readRequest(String file, InputStream standardInput)
      throws SnippetReadException {
    if (file.equals(STANDARD_INPUT)) {
      return createRequest("snippet.js", SnippetReader.read(standardInput));
    }
    Path path = SnippetReader.parsePath(file);
    String source = SnippetReader.read(path);
    return createRequest(String.valueOf(path.getFileName()), source)
        .withDirectory(SnippetReader.getProjectDirectory(path));
  }

  /** Creates the request for {@code text}, or for its files if it is a paste that marks several. */
  private RecordingRequest createRequest(String name, String text) {
    SourceBundle files = SourceBundle.parseText(name, text);
    return files.equals(SourceBundle.parseDirectives(name, text))
        ? RecordingRequest.of(name, text, host)
        : RecordingRequest.of(files.mainName(), files.formatText(), host);
  }

  /** Parses the language code of {@code --language}, in any letter case. */
  static final class LanguageConverter implements ITypeConverter<Language> {
    @Override
    public Language convert(String code) {
      return switch (code.toLowerCase(Locale.ROOT)) {
        case "en" -> Language.ENGLISH;
        case "ko" -> Language.KOREAN;
        default ->
            throw new TypeConversionException(
                "expected one of [EN, KO] (case-insensitive) but was '" + code + "'");
      };
    }
  }
}
