package dev.davit.driver.ecs;

import static dev.davit.driver.ecs.EcsStub.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.data.Data;
import dev.davit.api.job.CheckedBlock;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TaskCheckTest {
  private record Checked(Data data, List<String> findings) implements CheckedBlock {
    @Override
    public String path() {
      return "task";
    }

    @Override
    public void refuse(String attribute, String message) {
      findings.add(attribute);
    }

    @Override
    public void warn(String attribute, String message) {
      findings.add("warning " + attribute);
    }

    @Override
    public void warn(String attribute, int line, String message) {
      warn(attribute, message);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          'template': [{'env': true, 'change_mode': 'restart'}], 'vault': {}    | ""
          'template': [{'env': true}, {}]                                       | template.1
          'template': [{'env': true, 'change_mode': 'signal'}]                  | template.0
          'identity': [{'env': true}, {'file': true}]                           | identity.1
          'artifact': [{}]                                                      | artifact.0
          'volume_mount': [{}]                                                  | volume_mount.0
          'dispatch_payload': {}                                                | dispatch_payload.0
          'csi_plugin': {}                                                      | csi_plugin.0
          'resources': {'device': [{}]}                                         | resources.0
          'service': [{'check': [{'type': 'tcp'}]}, {'check': [{'type': 'script'}]}] | service.1
          'user': 'root'                                                        | user
          'kill_signal': 'SIGHUP'                                               | warning kill_signal
          'config': {'task': [{'launch_type': '${NOMAD_META_type}'}]}           | ""
          'config': {'task': [{'launch_type': 'ec2'}]}                          | config.task.0.launch_type
          'config': {'task': [{'launch_type': 'FARGATE'}]}                      | config.task.0.launch_type
          """)
  void whatCannotWorkRemotelyIsPointedAt(String fields, String finding) {
    Checked task = new Checked(json("{%s}", fields), new ArrayList<>());

    new TaskCheck().check(task);

    assertThat(String.join(",", task.findings())).isEqualTo(finding);
  }
}
