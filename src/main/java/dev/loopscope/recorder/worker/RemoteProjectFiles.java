package dev.loopscope.recorder.worker;

import dev.loopscope.recorder.protocol.WorkerMessage;
import dev.loopscope.snippet.ProjectEntry;
import dev.loopscope.snippet.ProjectFiles;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** Requests the files of one run from the parent process. Each path is requested once. */
final class RemoteProjectFiles implements ProjectFiles {
  private final PipeTraceSink pipeSink;
  private final BlockingQueue<ProjectEntry> responses = new LinkedBlockingQueue<>();
  private final Map<String, ProjectEntry> entriesByPath = new HashMap<>();

  RemoteProjectFiles(PipeTraceSink pipeSink) {
    this.pipeSink = pipeSink;
  }

  @Override
  public synchronized ProjectEntry readEntry(String path) {
    return entriesByPath.computeIfAbsent(path, this::requestEntry);
  }

  /** Called on the thread that reads the parent's messages. */
  void onResponse(ProjectEntry entry) {
    responses.add(entry);
  }

  private ProjectEntry requestEntry(String path) {
    pipeSink.sendMessage(WorkerMessage.of(WorkerMessage.Kind.READ_ENTRY, path));
    try {
      return responses.take();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }
}
