package dev.davit.testing;

import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Moto's imitation of ECS, with a cluster whose tasks run until they are stopped. */
public final class MotoServer implements AutoCloseable {
  public static final String CLUSTER = "davit";
  public static final String REGION = "us-east-1";

  /** Task definitions with one container, named "main": in the awsvpc mode, and in bridge mode. */
  public static final String FARGATE_TASK = "fargate:1";

  public static final String EC2_TASK = "ec2:1";

  private final Server server;
  private String subnet = "";

  private MotoServer(Server server) {
    this.server = server;
  }

  /** Returns once it is ready. The folder is created. */
  public static MotoServer start(Path folder) throws Exception {
    String program = Programs.MOTO.path().toString();
    int port = Server.freePort();
    Server server =
        new Server(
            Files.createDirectories(folder),
            port,
            List.of(
                "/usr/bin/env",
                "AWS_EC2_METADATA_DISABLED=true",
                "MOTO_EC2_LOAD_DEFAULT_AMIS=false",
                program,
                "-H",
                "127.0.0.1",
                "-p",
                "" + port));
    server.awaitReady(() -> server.call("GET", "/moto-api/", "", "").statusCode() == 200);
    MotoServer moto = new MotoServer(server);
    try {
      moto.furnish();
    } catch (Exception failure) {
      moto.close();
      throw failure;
    }
    return moto;
  }

  private void furnish() throws IOException, InterruptedException {
    post(
        "/moto-api/state-manager/set-transition",
        "{\"model_name\":\"ecs::task\",\"transition\":{\"progression\":\"manual\",\"times\":1000000}}",
        "Content-Type",
        "application/json");
    String vpc = first("(?<=<vpcId>)[^<]+", ec2("CreateVpc&CidrBlock=10.0.0.0/16"));
    ec2("ModifyVpcAttribute&EnableDnsHostnames.Value=true&VpcId=" + vpc);
    subnet = first("(?<=<subnetId>)[^<]+", ec2("CreateSubnet&CidrBlock=10.0.1.0/24&VpcId=" + vpc));
    ecs("CreateCluster", "{'clusterName': '" + CLUSTER + "'}");
    String definition =
        "{'family': '%s', 'networkMode': '%s',"
            + " 'containerDefinitions': [{'name': 'main', 'image': 'none', 'memory': 64}]}";
    ecs("RegisterTaskDefinition", definition.formatted("fargate", "awsvpc"));
    ecs("RegisterTaskDefinition", definition.formatted("ec2", "bridge"));
  }

  /** Gives the cluster a machine, for the launch type EC2. */
  public void addInstance() throws IOException, InterruptedException {
    String id =
        first(
            "(?<=<instanceId>)i-\\w+",
            ec2("RunInstances&MinCount=1&MaxCount=1&ImageId=ami-12c6146b"));
    ecs(
        "RegisterContainerInstance",
        "{'cluster': '%s', 'instanceIdentityDocument': '{\\'instanceId\\': \\'%s\\'}'}"
            .formatted(CLUSTER, id));
  }

  public String address() {
    return server.address;
  }

  public String subnet() {
    return subnet;
  }

  /** The ARNs of the tasks that have not been stopped. */
  public List<String> runningTasks() throws IOException, InterruptedException {
    return all(
        "arn:[^\"]+",
        ecs("ListTasks", "{'cluster': '" + CLUSTER + "', 'desiredStatus': 'RUNNING'}"));
  }

  /** As JSON. */
  public String describe(String arn) throws IOException, InterruptedException {
    return ecs("DescribeTasks", "{'cluster': '%s', 'tasks': ['%s']}".formatted(CLUSTER, arn));
  }

  /** It must succeed. Apostrophes in the JSON stand for double quotes. */
  public String ecs(String action, String json) throws IOException, InterruptedException {
    return post(
        "/",
        json.replace('\'', '"'),
        "Authorization",
        signature("ecs"),
        "X-Amz-Target",
        "AmazonEC2ContainerServiceV20141113." + action,
        "Content-Type",
        "application/x-amz-json-1.1");
  }

  private String ec2(String query) throws IOException, InterruptedException {
    return post(
        "/",
        "Version=2016-11-15&Action=" + query,
        "Authorization",
        signature("ec2"),
        "Content-Type",
        "application/x-www-form-urlencoded");
  }

  /** Moto checks none, but reads the service from it. */
  private static String signature(String service) {
    return "AWS4-HMAC-SHA256 Credential=test/20260101/%s/%s/aws4_request, SignedHeaders=host, Signature=0"
        .formatted(REGION, service);
  }

  private String post(String path, String body, String... headers)
      throws IOException, InterruptedException {
    HttpResponse<String> response =
        server.send(server.request(path).headers(headers).POST(BodyPublishers.ofString(body)));
    if (response.statusCode() / 100 != 2) {
      throw new IOException(body + ": " + response.statusCode() + " " + response.body());
    }
    return response.body();
  }

  private static String first(String pattern, String text) {
    return all(pattern, text).getFirst();
  }

  private static List<String> all(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(MatchResult::group).toList();
  }

  @Override
  public void close() {
    server.close();
  }
}
