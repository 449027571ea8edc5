package dev.loopscope.host.events;

import dev.loopscope.engine.Realm;
import dev.loopscope.engine.StuckWaitFinder;
import dev.loopscope.loop.Agent;
import dev.loopscope.text.CoreText;
import dev.loopscope.text.FinalStepText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.NodeText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.StepAnnotation;
import java.util.List;
import java.util.Optional;

/** The last step of a run whose event loop is empty: stuck, waiting for input, or done. */
public record FinalStep(LocalizableText caption, List<Card> stuckCards) {
  public static FinalStep ofPage(Realm realm) {
    var finder = new StuckWaitFinder(realm);
    Optional<InputListenerIndex.InputSource> input =
        InputListenerIndex.of(realm).findAwaitedInput();
    List<Card> stuckCards = finder.findStuckCards(input.isPresent());
    if (!stuckCards.isEmpty()) {
      return new FinalStep(FinalStepText.STUCK.withArguments(describeWait(stuckCards)), stuckCards);
    }
    return new FinalStep(
        input
            .map(
                source ->
                    source.isClick()
                        ? FinalStepText.AWAITS_CLICK.withArguments(source.targetName())
                        : FinalStepText.AWAITS_EVENT.withArguments(
                            source.targetName(), source.eventType()))
            .orElse(
                finder.hasWaitingCards()
                    ? FinalStepText.DONE_WITH_WAITING_CARDS.toText()
                    : CoreText.RUN_FINISHED.toText()),
        List.of());
  }

  public static FinalStep ofProcess(Realm realm, int exitCode) {
    List<Card> stuckCards = new StuckWaitFinder(realm).findStuckCards(/* canReceiveInput= */ false);
    return new FinalStep(
        stuckCards.isEmpty()
            ? NodeText.END.withArguments(exitCode)
            : FinalStepText.STUCK_IN_NODE.withArguments(describeWait(stuckCards), exitCode),
        stuckCards);
  }

  private static LocalizableText describeWait(List<Card> stuckCards) {
    Card card = stuckCards.getFirst();
    return stuckCards.size() == 1
        ? FinalStepText.ONE_WAITS.withArguments(card.callSite().toLineText())
        : FinalStepText.SEVERAL_WAIT.withArguments(card.callSite().toLineText(), stuckCards.size());
  }

  public void recordStep(Agent agent) {
    agent
        .getStepRecorder()
        .recordAnnotatedStep(
            caption,
            stuckCards.isEmpty()
                ? null
                : new StepAnnotation.EndedStuck(stuckCards.stream().map(Card::id).toList()));
  }
}
