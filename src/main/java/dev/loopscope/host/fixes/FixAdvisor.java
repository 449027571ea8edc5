package dev.loopscope.host.fixes;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.loopscope.engine.ErrorSite;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.syntax.SyntaxTree;
import dev.loopscope.engine.usage.ResponseUsage;
import dev.loopscope.engine.usage.StubGenerator;
import dev.loopscope.engine.usage.UncalledFunctions;
import dev.loopscope.host.common.ConsoleApi;
import dev.loopscope.host.common.Snippet;
import dev.loopscope.loop.Agent;
import dev.loopscope.snippet.FetchRule;
import dev.loopscope.snippet.transpile.Transpiler;
import dev.loopscope.text.FixText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.StepChange.FixType;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;

/** Adds a fix to the trace when a realm's code lacks a function or a realistic response. */
public final class FixAdvisor {
  private static final int MAX_LISTED_NAMES = 5;
  private static final String UNDEFINED_SUFFIX = " is not defined";

  /** A request's rule, and whether it is a generic response that Loopscope invented. */
  private record Response(FetchRule rule, boolean isInvented) {}

  private static final Map<String, String> IMPORTS_BY_GLOBAL_NAME =
      Map.of(
          "$",
          "import $ from 'jquery';",
          "jQuery",
          "import jQuery from 'jquery';",
          "_",
          "import _ from 'lodash';",
          "axios",
          "import axios from 'axios';",
          "rxjs",
          "import * as rxjs from 'rxjs';",
          "Vue",
          "import * as Vue from 'vue/dist/vue.esm-bundler.js';",
          "React",
          "import React from 'react';",
          "ReactDOM",
          "import ReactDOM from 'react-dom/client';");

  private final Realm realm;

  /** The last response to each call that sends requests, the most recent call last. */
  private final SequencedMap<SourceSpan, Response> responsesByCallSite = new LinkedHashMap<>();

  private final Set<String> reportedUrls = new HashSet<>();
  private final Set<String> reportedNames = new HashSet<>();
  private boolean isImportAllowed;

  private FixAdvisor(Realm realm) {
    this.realm = realm;
    realm.getErrorHandler().setOnErrorThrown(this::examineError);
  }

  /** Starts to examine the errors of {@code realm}. */
  public static void installAdvisor(Realm realm) {
    var unused = of(realm);
  }

  public static FixAdvisor of(Realm realm) {
    return realm.getServices().getOrCreate(FixAdvisor.class, FixAdvisor::new);
  }

  /** Suggests calls for {@code snippet}, which has finished, if it only defines functions. */
  public static void suggestCalls(Agent agent, Snippet snippet) {
    if (snippet.isHtml() || agent.getConsole().hasOutput()) {
      return;
    }
    Map<String, String> callsByName =
        UncalledFunctions.generateCalls(
            Transpiler.toJavaScript(snippet.getFileName(), snippet.source()));
    if (!callsByName.isEmpty()) {
      FixText key =
          callsByName.size() == 1 ? FixText.UNCALLED_FUNCTION : FixText.UNCALLED_FUNCTIONS;
      addFix(
          agent,
          FixType.ADD_CALLS,
          key.withArguments(listNames(callsByName.keySet())),
          String.join("\n", callsByName.values()),
          SourceSpan.NONE);
    }
  }

  /**
   * Sets whether the snippet would still run with an {@code import} statement, which makes it a
   * module.
   */
  public void setImportAllowed(boolean isImportAllowed) {
    this.isImportAllowed = isImportAllowed;
  }

  /** Records that the current call sends a request that {@code rule} responds to. */
  public void registerResponse(FetchRule rule, boolean isInvented) {
    responsesByCallSite.putLast(realm.getAgent().getCurrentSpan(), new Response(rule, isInvented));
  }

  private void examineError(ErrorSite site) {
    if (site.getErrorName().equals("ReferenceError")) {
      String undefinedName = site.getRawMessage().replace(UNDEFINED_SUFFIX, "");
      suggestStubs(site, undefinedName);
      suggestImport(site, undefinedName);
    } else if (responsesByCallSite.values().stream().anyMatch(Response::isInvented)) {
      suggestResponse(site);
    }
  }

  private void suggestImport(ErrorSite site, String undefinedName) {
    String statement = IMPORTS_BY_GLOBAL_NAME.get(undefinedName);
    if (isImportAllowed
        && statement != null
        && site.getSpan().exists()
        && reportedNames.add(undefinedName)) {
      addFix(
          realm.getAgent(),
          FixType.ADD_IMPORT,
          FixText.UNDEFINED_LIBRARY.withArguments(undefinedName, statement),
          statement,
          site.getSpan());
    }
  }

  private void suggestStubs(ErrorSite site, String undefinedName) {
    SyntaxTree tree = site.getSpan().exists() ? site.findTree() : null;
    if (tree == null || reportedNames.contains(undefinedName)) {
      return;
    }
    var generator = new StubGenerator(tree);
    var filter = new StubNameFilter(realm, generator.findDeclaredNames());
    List<String> names =
        generator.findUndeclaredCallees().stream().filter(filter::needsStub).toList();
    if (names.contains(undefinedName)) {
      reportedNames.addAll(names);
      FixText key = names.size() == 1 ? FixText.UNDEFINED_FUNCTION : FixText.UNDEFINED_FUNCTIONS;
      addFix(
          realm.getAgent(),
          FixType.ADD_STUBS,
          key.withArguments(listNames(names)),
          names.stream().map(generator::generateStub).collect(joining("\n\n")),
          site.getSpan());
    }
  }

  private void suggestResponse(ErrorSite site) {
    SyntaxTree tree = site.getSpan().exists() ? site.findTree() : null;
    if (tree == null) {
      return;
    }
    for (Map.Entry<SourceSpan, Response> entry : responsesByCallSite.reversed().entrySet()) {
      var usage = new ResponseUsage(tree, site, entry.getKey());
      FetchRule rule = entry.getValue().rule();
      JsonNode body =
          entry.getValue().isInvented()
              ? usage.completeBody(parseBody(rule.body())).orElse(null)
              : null;
      if (body != null && reportedUrls.add(rule.url())) {
        addFix(
            realm.getAgent(),
            FixType.EDIT_RESPONSE,
            FixText.INVENTED_RESPONSE.withArguments(
                ConsoleApi.createExcerpt(rule.url()), site.getSpan().toLineText()),
            new FetchRule(rule.url(), rule.status(), rule.delayMillis(), body.toString())
                .formatArgument(),
            site.getSpan());
      }
      if (body != null || (!entry.getValue().isInvented() && usage.reachesError())) {
        return;
      }
    }
  }

  private static JsonNode parseBody(String body) {
    try {
      return new ObjectMapper().readTree(body);
    } catch (JsonProcessingException e) {
      return TextNode.valueOf(body);
    }
  }

  private static String listNames(Collection<String> names) {
    return names.stream().limit(MAX_LISTED_NAMES).collect(joining(", "))
        + (names.size() > MAX_LISTED_NAMES ? ", …" : "");
  }

  private static void addFix(
      Agent agent, FixType type, LocalizableText message, String argument, SourceSpan span) {
    agent.getStepRecorder().addChange(new StepChange.FixSuggested(type, message, argument, span));
  }
}
