package dev.davit.driver.ecs;

import java.util.ArrayList;
import java.util.List;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProviderChain;
import software.amazon.awssdk.auth.credentials.ContainerCredentialsProvider;
import software.amazon.awssdk.auth.credentials.EnvironmentVariableCredentialsProvider;
import software.amazon.awssdk.auth.credentials.InstanceProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;

/** Where keys come from. Unlike the SDK's own chain, it tries no address that no one has named. */
final class Credentials {
  static final String ADVICE =
      "no AWS credentials were found. Set access_key_id and secret_access_key, or"
          + " instance_profile = true, in plugin \"ecs\"; or give the agent AWS_ACCESS_KEY_ID and"
          + " AWS_SECRET_ACCESS_KEY, or a profile in ~/.aws";

  private Credentials() {}

  static AwsCredentialsProviderChain of(Settings settings) {
    List<AwsCredentialsProvider> sources = new ArrayList<>();
    if (!settings.accessKeyId().isEmpty()) {
      sources.add(
          StaticCredentialsProvider.create(
              AwsBasicCredentials.create(settings.accessKeyId(), settings.secretAccessKey())));
    } else if (settings.instanceProfile()) {
      sources.add(InstanceProfileCredentialsProvider.create());
    } else {
      sources.add(EnvironmentVariableCredentialsProvider.create());
      sources.add(ProfileCredentialsProvider.create());
      // It asks only where the agent's environment says.
      sources.add(ContainerCredentialsProvider.builder().build());
    }
    return AwsCredentialsProviderChain.builder().credentialsProviders(sources).build();
  }
}
