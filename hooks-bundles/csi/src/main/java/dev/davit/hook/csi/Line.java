package dev.davit.hook.csi;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.MessageLite;
import com.google.protobuf.Parser;

/** The way to one instance of a plugin, on this node or another. */
interface Line {
  /**
   * Makes a call such as {@code Node/NodeStageVolume}.
   *
   * @param volume calls about the same one take turns; empty for none
   */
  byte[] call(String method, String volume, byte[] request)
      throws CallFailure, InterruptedException;

  default <R> R call(String method, String volume, MessageLite request, Parser<R> parser)
      throws CallFailure, InterruptedException {
    try {
      return parser.parseFrom(call(method, volume, request.toByteArray()));
    } catch (InvalidProtocolBufferException _) {
      throw new CallFailure("INTERNAL", "its answer cannot be read");
    }
  }
}
