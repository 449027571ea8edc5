package dev.loopscope.ui.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiscreteScaleTest {
  @ParameterizedTest
  @CsvSource({"1, 0, 1", "1, 1, 2", "1, -1, 0.5", "0.5, 3, 4", "0.5, -1, 0.5", "4, 2147483647, 4"})
  void selectsValueAtClampedOffset(double currentValue, int offset, double expected) {
    assertThat(DiscreteScale.getValueAtOffset(List.of(0.5, 1.0, 2.0, 4.0), currentValue, offset))
        .isEqualTo(expected);
  }
}
