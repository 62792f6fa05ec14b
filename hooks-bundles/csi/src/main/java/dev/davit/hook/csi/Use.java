package dev.davit.hook.csi;

import dev.davit.api.data.Data;
import java.util.List;

/** How a volume is used, in the words of job files. CSI calls this a capability. */
record Use(String accessMode, String attachmentMode) {
  static final String BLOCK_DEVICE = "block-device";
  static final List<String> ATTACHMENT_MODES = List.of("file-system", BLOCK_DEVICE);

  /** In the order of their numbers in CSI, which begin at 1. */
  static final List<String> ACCESS_MODES =
      List.of(
          "single-node-writer",
          "single-node-reader-only",
          "multi-node-reader-only",
          "multi-node-single-writer",
          "multi-node-multi-writer");

  static Use in(Data block) {
    return new Use(block.text("access_mode"), block.text("attachment_mode"));
  }

  Data toData() {
    return Data.builder()
        .put("access_mode", accessMode)
        .put("attachment_mode", attachmentMode)
        .build();
  }

  boolean isReaderOnly() {
    return accessMode.endsWith("-reader-only");
  }

  boolean isSingleNode() {
    return accessMode.startsWith("single-node-");
  }

  boolean allowsManyWriters() {
    return accessMode.endsWith("-multi-writer");
  }

  @Override
  public String toString() {
    return accessMode + " " + attachmentMode;
  }
}
