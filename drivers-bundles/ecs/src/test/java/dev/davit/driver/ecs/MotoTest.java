package dev.davit.driver.ecs;

import static dev.davit.driver.ecs.EcsStub.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.Signal;
import dev.davit.api.data.Data;
import dev.davit.testing.MotoServer;
import dev.davit.testkit.FakeLaunch;
import dev.davit.testkit.FakePluginContext;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class MotoTest {
  private static MotoServer moto;

  private final FakePluginContext context = new FakePluginContext(Path.of("unused"));
  private final FakeLaunch task = new FakeLaunch(Path.of("allocation")).variable("WORD", "wörd");
  private final EcsDriver driver = new EcsDriver();

  @BeforeAll
  static void startMoto(@TempDir Path folder) throws Exception {
    moto = MotoServer.start(folder);
  }

  @AfterAll
  static void stopMoto() {
    if (moto != null) {
      moto.close();
    }
  }

  @BeforeEach
  void start() throws Exception {
    context.settings(EcsStub.settings(moto.address()));
    driver.start(context);
  }

  @AfterEach
  void detach() throws Exception {
    context.endThreads();
    driver.detach();
  }

  @Test
  void aFargateTaskHasItsOwnAddress() throws Exception {
    launch(
        json(
            """
            {'launch_type': 'FARGATE', 'task_definition': '%s', 'network_configuration':
              {'aws_vpc_configuration': {'subnets': ['%s'], 'assign_public_ip': 'ENABLED'}}}
            """,
            MotoServer.FARGATE_TASK, moto.subnet()));

    assertThat(moto.describe(task.handle().text("arn")))
        .contains('"' + driver.address(task).orElseThrow().ip() + '"');
    findByIdAndStop("FARGATE");
  }

  @Test
  void anEc2TaskInBridgeModeHasNoAddress() throws Exception {
    Data config = json("{'launch_type': 'EC2', 'task_definition': '%s'}", MotoServer.EC2_TASK);
    moto.addInstance();
    launch(config);

    assertThat(driver.address(task)).isEmpty();
    findByIdAndStop("EC2");
  }

  @Test
  void anUnknownDefinitionIsRefused() {
    assertThatThrownBy(() -> launch(json("{'task_definition': 'absent:1'}")))
        .hasMessageContaining("ECS answered DescribeTaskDefinition with ClientException");
  }

  private void launch(Data config) throws Exception {
    task.handle(driver.launch(task.with("task", config)));
  }

  private void findByIdAndStop(String launchType) throws Exception {
    String arn = task.handle().text("arn");
    assertThat(moto.runningTasks()).containsExactly(arn);
    assertThat(moto.describe(arn)).contains('"' + launchType + '"', "\"WORD\"");
    detach();
    start();
    task.handle(Data.EMPTY);
    task.handle(driver.recover(task).orElseThrow());
    assertThat(task.handle().text("arn")).isEqualTo(arn);

    driver.stop(task, Signal.TERM, Duration.ZERO);

    assertThat(driver.await(task).message()).contains("Stopped by Davit");
    assertThat(moto.runningTasks()).isEmpty();
  }
}
