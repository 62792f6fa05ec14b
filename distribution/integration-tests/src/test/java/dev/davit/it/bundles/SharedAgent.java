package dev.davit.it.bundles;

import dev.davit.it.process.Sandbox;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;

/** One agent for all the tests of a class, each of which uses names of its own. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class SharedAgent {
  final Sandbox sandbox = new Sandbox();
  Deploying node;

  @BeforeAll
  void startAgent() throws Exception {
    sandbox.beforeEach(null);
    node =
        Deploying.start(sandbox, "client {\n options = { \"plugin.call_timeout\" = \"5\" }\n}\n");
  }

  @AfterAll
  void removeAgent() throws Exception {
    try {
      node.removeJobs();
    } finally {
      sandbox.afterEach(null);
    }
  }

  /** Deploys version 1.0.0 of a hook as {@code NAME.jar}, and runs a task with it. */
  void runWithHook(String name) throws Exception {
    TestBundle.hook(name, "1.0.0").writeTo(node.file(name + ".jar"));
    node.awaitVersion("test." + name, "1.0.0");
    node.run(name);
  }
}
