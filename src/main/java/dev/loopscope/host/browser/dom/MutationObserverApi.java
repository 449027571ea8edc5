package dev.loopscope.host.browser.dom;

import static java.util.Objects.requireNonNullElse;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.loop.Job;
import dev.loopscope.text.PageText;
import dev.loopscope.trace.Card;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jsoup.nodes.Node;
import org.jspecify.annotations.Nullable;

/** https://dom.spec.whatwg.org/#mutation-observers */
final class MutationObserverApi {
  private static final String INTERFACE_NAME = "MutationObserver";

  private final DocumentContext dom;
  private final List<DomObserver> observers = new ArrayList<>();
  private final IdentityHashMap<Node, List<RegisteredObserver>> registrationsByNode =
      new IdentityHashMap<>();

  /**
   * The observer that labels the microtask. It is set from the first record until the microtask
   * runs.
   */
  private @Nullable DomObserver firstPendingObserver;

  private boolean microtaskQueued;

  /**
   * A registered observer. A transient one observes a node removed from an observed subtree until
   * the next delivery.
   */
  private record RegisteredObserver(
      DomObserver observer,
      Set<String> options,
      @Nullable List<String> attributeFilter,
      boolean isTransient) {}

  MutationObserverApi(DocumentContext dom) {
    this.dom = dom;
  }

  JsValue createInterfaceObject() {
    return HostInterface.define(dom.realm, INTERFACE_NAME)
        .setConstructor(
            call -> {
              observers.add(new DomObserver(dom, INTERFACE_NAME, call));
              call.getThis().withPeer(observers.getLast());
            })
        .addMembers(
            prototype ->
                prototype
                    .defineVoidMethod("observe", this::observeTarget)
                    .defineVoidMethod(
                        "disconnect", call -> disconnectObserver(call.getPeer(DomObserver.class)))
                    .defineMethod(
                        "takeRecords", call -> call.getPeer(DomObserver.class).takeEntries()))
        .build();
  }

  private void observeTarget(HostCall call) {
    DomObserver observer = call.getPeer(DomObserver.class);
    Node target = dom.requireNodeArgument(call, 0, Node.class, INTERFACE_NAME + ".observe");
    JsValue init = call.getArgument(1);
    JsValue attributeFilter = init.get("attributeFilter");
    Set<String> options =
        Stream.of(
                "childList",
                "attributes",
                "characterData",
                "subtree",
                "attributeOldValue",
                "characterDataOldValue")
            .filter(optionName -> init.get(optionName).isTruthy())
            .collect(Collectors.toCollection(HashSet::new));
    if (options.contains("attributeOldValue") || attributeFilter.isObject()) {
      options.add("attributes");
    }
    if (options.contains("characterDataOldValue")) {
      options.add("characterData");
    }
    if (Stream.of("childList", "attributes", "characterData").noneMatch(options::contains)) {
      throw dom.realm
          .getErrorHandler()
          .createException(
              "TypeError",
              DocumentContext.formatErrorPrefix(INTERFACE_NAME + ".observe")
                  + "The options object must set at least one of 'attributes', 'characterData', or"
                  + " 'childList' to true.");
    }
    getRegistrations(target).removeIf(registration -> registration.observer.equals(observer));
    getRegistrations(target)
        .add(
            new RegisteredObserver(
                observer,
                options,
                attributeFilter.isObject()
                    ? attributeFilter.asList().stream().map(JsValue::asString).toList()
                    : null,
                false));
    observer.recordObservationStarted(target);
  }

  private void disconnectObserver(DomObserver observer) {
    removeRegistrations(registration -> registration.observer.equals(observer));
    observer.pendingEntries.clear();
    observer.recordObservationEnded();
  }

  private List<RegisteredObserver> getRegistrations(Node node) {
    return registrationsByNode.computeIfAbsent(node, unused -> new ArrayList<>());
  }

  private void removeRegistrations(Predicate<RegisteredObserver> predicate) {
    registrationsByNode.values().forEach(registrations -> registrations.removeIf(predicate));
    registrationsByNode.values().removeIf(List::isEmpty);
  }

  void queueChildListRecord(
      Node parent,
      List<Node> addedNodes,
      List<Node> removedNodes,
      @Nullable Node previousSibling,
      @Nullable Node nextSibling) {
    if (registrationsByNode.isEmpty() || (addedNodes.isEmpty() && removedNodes.isEmpty())) {
      return;
    }
    for (RegisteredObserver subtreeRegistration :
        findApplicableRegistrations(parent)
            .filter(registration -> registration.options.contains("subtree"))
            .toList()) {
      removedNodes.forEach(
          node ->
              getRegistrations(node)
                  .add(
                      new RegisteredObserver(
                          subtreeRegistration.observer,
                          subtreeRegistration.options,
                          subtreeRegistration.attributeFilter,
                          true)));
    }
    queueMutationRecord(
        "childList",
        parent,
        null,
        null,
        record ->
            record
                .set("addedNodes", DomCollectionApi.createStaticNodeList(dom, addedNodes))
                .set("removedNodes", DomCollectionApi.createStaticNodeList(dom, removedNodes))
                .set("previousSibling", dom.toJsValue(previousSibling))
                .set("nextSibling", dom.toJsValue(nextSibling)));
  }

  void queueAttributeRecord(Node element, String attributeName, @Nullable String oldValue) {
    queueMutationRecord("attributes", element, attributeName, oldValue, record -> {});
  }

  void queueCharacterDataRecord(Node node, String oldValue) {
    queueMutationRecord("characterData", node, null, oldValue, record -> {});
  }

  private Stream<RegisteredObserver> findApplicableRegistrations(Node target) {
    return DomMutator.streamInclusiveAncestors(target)
        .flatMap(
            node ->
                registrationsByNode.getOrDefault(node, List.of()).stream()
                    .filter(
                        registration ->
                            node.equals(target) || registration.options.contains("subtree")));
  }

  // https://dom.spec.whatwg.org/#queue-a-mutation-record
  private void queueMutationRecord(
      String type,
      Node target,
      @Nullable String attributeName,
      @Nullable String oldValue,
      Consumer<DomDataObject> initializer) {
    if (registrationsByNode.isEmpty()) {
      return;
    }
    var interestedObservers = new LinkedHashMap<DomObserver, Boolean>();
    findApplicableRegistrations(target)
        .filter(
            registration ->
                registration.options.contains(type)
                    && (attributeName == null
                        || registration.attributeFilter == null
                        || registration.attributeFilter.contains(attributeName)))
        .forEach(
            registration ->
                interestedObservers.merge(
                    registration.observer,
                    registration.options.contains(type.replaceFirst("s$", "") + "OldValue"),
                    Boolean::logicalOr));
    interestedObservers.forEach(
        (observer, includesOldValue) -> {
          firstPendingObserver = requireNonNullElse(firstPendingObserver, observer);
          observer.pendingEntries.add(
              () -> {
                DomDataObject record =
                    new DomDataObject(dom, "MutationRecord")
                        .set("type", type)
                        .set("target", dom.toJsValue(target));
                List.of("addedNodes", "removedNodes")
                    .forEach(
                        propertyName ->
                            record.set(
                                propertyName,
                                DomCollectionApi.createStaticNodeList(dom, List.of())));

                initializer.accept(
                    record
                        .set("attributeName", dom.toJsValue(attributeName))
                        .set("oldValue", dom.toJsValue(includesOldValue ? oldValue : null)));
                return record.createWrapper();
              });
        });
  }

  /**
   * Queues a single microtask that delivers all pending records. Called after a mutation is
   * complete.
   */
  void queueMicrotask() {
    if (firstPendingObserver != null && !microtaskQueued) {
      microtaskQueued = true;
      Job job =
          firstPendingObserver.createDeliveryJob(Card.Kind.MICROTASK, this::beginNotification);
      dom.agent.getMicrotaskQueue().add(job);
      dom.agent.getStepRecorder().recordStep(PageText.MUTATION_QUEUED.toText(), job);
    }
  }

  private List<DomObserver> beginNotification() {
    firstPendingObserver = null;
    microtaskQueued = false;
    removeRegistrations(RegisteredObserver::isTransient);
    return observers.stream().filter(observer -> !observer.pendingEntries.isEmpty()).toList();
  }
}
