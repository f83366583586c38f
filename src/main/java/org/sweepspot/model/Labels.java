package org.sweepspot.model;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/** The names that users know states or actions by. Without names, an index is its own label. */
public final class Labels {
    /** Labels every index with its own number. */
    public static final Labels NUMBERS = new Labels(List.of());

    private final List<String> names;

    private Labels(List<String> names) {
        this.names = names;
    }

    /** Labels index i with the i-th name. */
    public static Labels of(List<String> names) {
        return new Labels(List.copyOf(names));
    }

    /** The label of an index. */
    public String get(int index) {
        return index < names.size() ? names.get(index) : Integer.toString(index);
    }

    /** A look-up from label to an index below {@code count}, or to -1. Keep it while reading many labels. */
    public ToIntFunction<String> index(int count) {
        Map<String, Integer> indices = new HashMap<>();
        for (int i = 0; i < names.size(); i++) {
            indices.put(names.get(i), i);
        }
        return label -> {
            Integer named = indices.get(label);
            if (named != null) {
                return named;
            }
            try {
                int number = Integer.parseInt(label);
                return number >= names.size() && number < count ? number : -1;
            } catch (NumberFormatException e) {
                return -1;
            }
        };
    }
}
