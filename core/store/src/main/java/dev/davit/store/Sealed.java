package dev.davit.store;

/**
 * Bytes that a {@link KeyFile} has encrypted.
 *
 * @param keyId tells a wrong key from a damaged record
 * @param text the nonce, the ciphertext and its tag, in Base64
 */
public record Sealed(String keyId, String text) {}
