openapi: 3.1.0
info:
  title: Davit
  version: '1'
  description: >-
    The HTTP API of a Davit agent; api.md explains it. x-role is the least role that an operation
    needs. POST works wherever PUT does. Every operation also takes the parameters region, stale and
    pretty. Durations are nanoseconds, and times that are integers are Unix nanoseconds.
servers:
  - url: http://127.0.0.1:4646
security:
  - header: []
  - bearer: []
paths:
  /:
    get:
      summary: Go to the web console
      x-role: public
      responses:
        '307': {description: To /ui/}
  /.well-known/jwks.json:
    get:
      summary: The keys that sign tasks' identities
      x-role: public
      security: []
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: object}}}
        default: {$ref: '#/components/responses/Refusal'}
  /.well-known/openid-configuration:
    get:
      summary: The OIDC discovery document
      x-role: public
      security: []
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: object}}}
        default: {$ref: '#/components/responses/Refusal'}
  /ui:
    get:
      summary: Show the web console
      x-role: public
      parameters:
        - {name: filter, in: query, schema: {type: string}}
        - {name: node, in: query, schema: {type: string}}
        - {name: ott, in: query, schema: {type: string}}
        - {name: page, in: query, schema: {type: string}}
        - {name: path, in: query, schema: {type: string}}
        - {name: stream, in: query, schema: {type: string}}
        - {name: task, in: query, schema: {type: string}}
      responses:
        '200': {description: OK}
  /ui/:
    get:
      summary: Show the web console
      x-role: public
      parameters:
        - {name: filter, in: query, schema: {type: string}}
        - {name: node, in: query, schema: {type: string}}
        - {name: ott, in: query, schema: {type: string}}
        - {name: page, in: query, schema: {type: string}}
        - {name: path, in: query, schema: {type: string}}
        - {name: stream, in: query, schema: {type: string}}
        - {name: task, in: query, schema: {type: string}}
      responses:
        '200': {description: OK}
  /ui/assets/{file}:
    get:
      summary: Send a file of the web console
      x-role: public
      parameters:
        - {name: file, in: path, required: true, schema: {type: string}}
      responses:
        '200': {description: OK}
  /ui/{address}:
    get:
      summary: Show the web console
      x-role: public
      parameters:
        - {name: address, in: path, required: true, schema: {type: string}}
        - {name: filter, in: query, schema: {type: string}}
        - {name: node, in: query, schema: {type: string}}
        - {name: ott, in: query, schema: {type: string}}
        - {name: page, in: query, schema: {type: string}}
        - {name: path, in: query, schema: {type: string}}
        - {name: stream, in: query, schema: {type: string}}
        - {name: task, in: query, schema: {type: string}}
      responses:
        '200': {description: OK}
  /v1/acl/bootstrap:
    put:
      summary: Say where the first token is
      x-role: public
      security: []
      responses:
        '400': {description: Always}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/acl/policies:
    get:
      summary: List the roles, as policies
      x-role: read
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Policy'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/acl/policy/{id}:
    get:
      summary: Show a role, as a policy
      x-role: read
      parameters:
        - $ref: '#/components/parameters/path-id'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Policy'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/acl/token:
    put:
      summary: Create a token
      x-role: admin
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                Name: {type: string}
                Role: {type: string}
                Namespaces: {type: array, items: {type: string}}
                ExpirationTTL: {type: [string, integer]}
                Type: {type: string}
                Policies: {type: array, items: {type: string}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Token'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/acl/token/onetime:
    put:
      summary: Make a secret that signs in once
      x-role: read
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: object, properties: {OneTimeToken: {type: object}}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/acl/token/onetime/exchange:
    put:
      summary: Exchange that secret for a session
      x-role: public
      requestBody:
        content: {application/json: {schema: {type: object, properties: {OneTimeSecretID: {type: string}}}}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: object, properties: {Token: {$ref: '#/components/schemas/Token'}}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/acl/token/self:
    delete:
      summary: End the caller's session
      x-role: read
      responses:
        '200': {description: Done}
        default: {$ref: '#/components/responses/Refusal'}
    get:
      summary: Show the caller's token
      x-role: read
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Token'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/acl/token/{id}:
    delete:
      summary: Revoke a token
      x-role: admin
      parameters:
        - $ref: '#/components/parameters/path-id'
      responses:
        '200': {description: Done}
        default: {$ref: '#/components/responses/Refusal'}
    get:
      summary: Show a token
      x-role: admin
      parameters:
        - $ref: '#/components/parameters/path-id'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Token'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/acl/tokens:
    get:
      summary: List tokens
      x-role: admin
      parameters:
        - $ref: '#/components/parameters/per_page'
        - $ref: '#/components/parameters/next_token'
        - $ref: '#/components/parameters/reverse'
        - $ref: '#/components/parameters/prefix'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Token'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/agent/health:
    get:
      summary: Show whether the agent can do its work
      x-role: public
      security: []
      parameters:
        - {name: type, in: query, description: The parts to judge; both by default, schema: {type: array, items: {enum: [client, server]}}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: object, additionalProperties: {type: object}}}}
        '500':
          description: A part is not ok, and its message says why
          content: {application/json: {schema: {type: object, additionalProperties: {type: object}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/agent/members:
    get:
      summary: List the agents
      x-role: read
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: object}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/agent/plugins:
    get:
      summary: List this agent's drivers, and its hooks in their order
      x-role: read
      parameters:
        - $ref: '#/components/parameters/node_id'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/AgentPlugin'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/agent/routes:
    get:
      summary: List the routes of every bundle
      x-role: read
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Route'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/agent/self:
    get:
      summary: Describe this agent
      x-role: read
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: object}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/allocation/{id}:
    get:
      summary: Show an allocation
      x-role: read
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/index'
        - $ref: '#/components/parameters/wait'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Allocation'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/allocation/{id}/checks:
    get:
      summary: Where an allocation's checks stand
      x-role: read
      parameters:
        - $ref: '#/components/parameters/path-id'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: object, additionalProperties: {$ref: '#/components/schemas/Check'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/allocation/{id}/services:
    get:
      summary: Lists an allocation's services
      x-role: read
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/index'
        - $ref: '#/components/parameters/wait'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/ServiceInstance'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/allocation/{id}/stop:
    put:
      summary: Replace an allocation
      x-role: submit
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/reschedule'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Receipt'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/allocation/{id}/timeline:
    get:
      summary: Show each task's events, and how long its hooks and driver took
      x-role: read
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/index'
        - $ref: '#/components/parameters/wait'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: object, additionalProperties: {$ref: '#/components/schemas/Timeline'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/allocations:
    get:
      summary: List allocations
      x-role: read
      parameters:
        - $ref: '#/components/parameters/namespace'
        - $ref: '#/components/parameters/index'
        - $ref: '#/components/parameters/wait'
        - $ref: '#/components/parameters/per_page'
        - $ref: '#/components/parameters/next_token'
        - $ref: '#/components/parameters/reverse'
        - $ref: '#/components/parameters/prefix'
        - $ref: '#/components/parameters/filter'
        - $ref: '#/components/parameters/task_states'
        - $ref: '#/components/parameters/resources'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Allocation'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/bundle/{name}:
    delete:
      summary: Remove a deployed bundle or file
      x-role: admin
      parameters:
        - $ref: '#/components/parameters/path-name'
        - $ref: '#/components/parameters/node_id'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: object}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/bundle/{name}/rollback:
    put:
      summary: Go back to the version of a bundle that ran before
      x-role: admin
      parameters:
        - $ref: '#/components/parameters/path-name'
        - $ref: '#/components/parameters/node_id'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Bundle'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/bundles:
    get:
      summary: List this agent's bundles, and the deployed files that do not run
      x-role: read
      parameters:
        - $ref: '#/components/parameters/node_id'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Bundle'}}}}
        default: {$ref: '#/components/responses/Refusal'}
    put:
      summary: Deploy the jar in the body
      x-role: admin
      parameters:
        - $ref: '#/components/parameters/node_id'
      requestBody:
        content: {application/octet-stream: {}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Bundle'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/client/allocation/{id}/checks:
    get:
      summary: Where an allocation's checks stand
      x-role: read
      parameters:
        - $ref: '#/components/parameters/path-id'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: object, additionalProperties: {$ref: '#/components/schemas/Check'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/client/allocation/{id}/calls:
    get:
      summary: Show what hooks and drivers are doing
      x-role: read
      parameters:
        - $ref: '#/components/parameters/path-id'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Call'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/client/allocation/{id}/timeline:
    get:
      summary: Show the timeline as of now
      x-role: read
      parameters:
        - $ref: '#/components/parameters/path-id'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: object, additionalProperties: {$ref: '#/components/schemas/Timeline'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/client/allocation/{id}/exec:
    get:
      summary: Run a command in a task, over a WebSocket
      x-role: submit
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/task'
        - $ref: '#/components/parameters/command'
        - $ref: '#/components/parameters/tty'
      responses:
        '101': {description: A WebSocket of JSON messages}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/client/allocation/{id}/restart:
    put:
      summary: Restart running tasks
      x-role: submit
      parameters:
        - $ref: '#/components/parameters/path-id'
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                TaskName: {type: string}
                AllTasks: {type: boolean}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Written'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/client/allocation/{id}/signal:
    put:
      summary: Send a signal to tasks
      x-role: submit
      parameters:
        - $ref: '#/components/parameters/path-id'
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                Task: {type: string}
                Signal: {type: string}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Written'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/client/allocation/{id}/stats:
    get:
      summary: Show what tasks use
      x-role: read
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/task'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Usage'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/client/fs/cat/{id}:
    get:
      summary: Read a file
      x-role: submit
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/path'
      responses:
        '200': {description: The bytes, content: {text/plain: {}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/client/fs/logs/{id}:
    get:
      summary: Read a task's output
      x-role: read
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/task'
        - $ref: '#/components/parameters/type'
        - $ref: '#/components/parameters/origin'
        - $ref: '#/components/parameters/offset'
        - $ref: '#/components/parameters/follow'
        - $ref: '#/components/parameters/plain'
      responses:
        '200':
          description: A series of these
          content: {application/json: {schema: {$ref: '#/components/schemas/Frame'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/client/fs/ls/{id}:
    get:
      summary: List a folder
      x-role: read
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/path'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/File'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/client/fs/readat/{id}:
    get:
      summary: Read a part of a file
      x-role: submit
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/offset'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/path'
      responses:
        '200': {description: The bytes, content: {text/plain: {}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/client/fs/stat/{id}:
    get:
      summary: Describe a file or folder
      x-role: read
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/path'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/File'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/client/fs/stream/{id}:
    get:
      summary: Follow a file
      x-role: submit
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/origin'
        - $ref: '#/components/parameters/offset'
        - $ref: '#/components/parameters/follow'
        - $ref: '#/components/parameters/path'
      responses:
        '200':
          description: A series of these
          content: {application/json: {schema: {$ref: '#/components/schemas/Frame'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/client/stats:
    get:
      summary: Show what this machine uses
      x-role: read
      parameters:
        - $ref: '#/components/parameters/node_id'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/HostUsage'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/deployment/allocation-health/{id}:
    put:
      summary: Declare allocations healthy or not
      x-role: submit
      parameters:
        - $ref: '#/components/parameters/path-id'
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                DeploymentID: {type: string}
                HealthyAllocationIDs: {type: array, items: {type: string}}
                UnhealthyAllocationIDs: {type: array, items: {type: string}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Receipt'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/deployment/allocations/{id}:
    get:
      summary: List a deployment's allocations
      x-role: read
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/index'
        - $ref: '#/components/parameters/wait'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Allocation'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/deployment/fail/{id}:
    put:
      summary: Fail a deployment
      x-role: submit
      parameters:
        - $ref: '#/components/parameters/path-id'
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                DeploymentID: {type: string}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Receipt'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/deployment/pause/{id}:
    put:
      summary: Pause or resume a deployment
      x-role: submit
      parameters:
        - $ref: '#/components/parameters/path-id'
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                DeploymentID: {type: string}
                Pause: {type: boolean}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Receipt'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/deployment/promote/{id}:
    put:
      summary: Promote canaries
      x-role: submit
      parameters:
        - $ref: '#/components/parameters/path-id'
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                DeploymentID: {type: string}
                All: {type: boolean}
                Groups: {type: array, items: {type: string}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Receipt'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/deployment/{id}:
    get:
      summary: Show a deployment
      x-role: read
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/index'
        - $ref: '#/components/parameters/wait'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Deployment'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/deployments:
    get:
      summary: List deployments
      x-role: read
      parameters:
        - $ref: '#/components/parameters/namespace'
        - $ref: '#/components/parameters/index'
        - $ref: '#/components/parameters/wait'
        - $ref: '#/components/parameters/per_page'
        - $ref: '#/components/parameters/next_token'
        - $ref: '#/components/parameters/reverse'
        - $ref: '#/components/parameters/prefix'
        - $ref: '#/components/parameters/filter'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Deployment'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/evaluation/{id}:
    get:
      summary: Show an evaluation
      x-role: read
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/index'
        - $ref: '#/components/parameters/wait'
        - $ref: '#/components/parameters/related'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Evaluation'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/evaluation/{id}/allocations:
    get:
      summary: List what an evaluation placed
      x-role: read
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/index'
        - $ref: '#/components/parameters/wait'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Allocation'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/evaluations:
    get:
      summary: List evaluations
      x-role: read
      parameters:
        - $ref: '#/components/parameters/namespace'
        - $ref: '#/components/parameters/index'
        - $ref: '#/components/parameters/wait'
        - $ref: '#/components/parameters/per_page'
        - $ref: '#/components/parameters/next_token'
        - $ref: '#/components/parameters/reverse'
        - $ref: '#/components/parameters/prefix'
        - $ref: '#/components/parameters/filter'
        - $ref: '#/components/parameters/job'
        - $ref: '#/components/parameters/status'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Evaluation'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/event/stream:
    get:
      summary: Follow what happens
      x-role: read
      parameters:
        - $ref: '#/components/parameters/namespace'
        - $ref: '#/components/parameters/topic'
        - $ref: '#/components/parameters/index'
      responses:
        '200':
          description: A series of these
          content: {application/json: {schema: {$ref: '#/components/schemas/Events'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/job/{id}:
    delete:
      summary: Stop a job, or purge it
      x-role: submit
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/namespace'
        - $ref: '#/components/parameters/purge'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Receipt'}}}
        default: {$ref: '#/components/responses/Refusal'}
    get:
      summary: Show a job
      x-role: read
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/namespace'
        - $ref: '#/components/parameters/index'
        - $ref: '#/components/parameters/wait'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Job'}}}
        default: {$ref: '#/components/responses/Refusal'}
    put:
      summary: Submit a job under this id
      x-role: submit
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/namespace'
      requestBody:
        content: {application/json: {schema: {$ref: '#/components/schemas/Submission'}}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Receipt'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/job/{id}/allocations:
    get:
      summary: List a job's allocations
      x-role: read
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/namespace'
        - $ref: '#/components/parameters/index'
        - $ref: '#/components/parameters/wait'
        - $ref: '#/components/parameters/all'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Allocation'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/job/{id}/deployment:
    get:
      summary: Show a job's latest deployment
      x-role: read
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/namespace'
        - $ref: '#/components/parameters/index'
        - $ref: '#/components/parameters/wait'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {oneOf: [{$ref: '#/components/schemas/Deployment'}, {type: 'null'}]}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/job/{id}/deployments:
    get:
      summary: List a job's deployments
      x-role: read
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/namespace'
        - $ref: '#/components/parameters/index'
        - $ref: '#/components/parameters/wait'
        - $ref: '#/components/parameters/all'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Deployment'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/job/{id}/dispatch:
    put:
      summary: Launch a parameterized job
      x-role: submit
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/namespace'
        - $ref: '#/components/parameters/idempotency_token'
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                JobID: {type: string}
                Payload: {type: string, contentEncoding: base64}
                Meta: {type: object, additionalProperties: {type: string}}
                IdPrefixTemplate: {type: string}
                Priority: {type: integer}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Receipt'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/job/{id}/dispatch/payload:
    put:
      summary: Launch a parameterized job, with the body as its payload
      x-role: submit
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/namespace'
        - $ref: '#/components/parameters/idempotency_token'
      requestBody:
        content: {application/octet-stream: {}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Receipt'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/job/{id}/evaluate:
    put:
      summary: Evaluate a job again
      x-role: submit
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/namespace'
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                JobID: {type: string}
                EvalOptions: {type: object, additionalProperties: {type: boolean}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Receipt'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/job/{id}/evaluations:
    get:
      summary: List a job's evaluations
      x-role: read
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/namespace'
        - $ref: '#/components/parameters/index'
        - $ref: '#/components/parameters/wait'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Evaluation'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/job/{id}/periodic/force:
    put:
      summary: Launch a periodic job now
      x-role: submit
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/namespace'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Receipt'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/job/{id}/plan:
    put:
      summary: Show what a job would do
      x-role: submit
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/namespace'
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                Job: {$ref: '#/components/schemas/Job'}
                Diff: {type: boolean}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Plan'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/job/{id}/revert:
    put:
      summary: Submit an earlier version again
      x-role: submit
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/namespace'
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                JobID: {type: string}
                JobVersion: {type: integer}
                EnforcePriorVersion: {type: integer}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Receipt'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/job/{id}/scale:
    get:
      summary: Show a job's counts and their history
      x-role: read
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/namespace'
        - $ref: '#/components/parameters/index'
        - $ref: '#/components/parameters/wait'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Scale'}}}
        default: {$ref: '#/components/responses/Refusal'}
    put:
      summary: Change a group's count
      x-role: submit
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/namespace'
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                Target: {type: object, additionalProperties: {type: string}}
                Count: {type: integer}
                Message: {type: string}
                Error: {type: boolean}
                Meta: {type: object}
                JobModifyIndex: {type: integer}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Receipt'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/job/{id}/services:
    get:
      summary: Lists a job's services
      x-role: read
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/namespace'
        - $ref: '#/components/parameters/index'
        - $ref: '#/components/parameters/wait'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/ServiceInstance'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/job/{id}/stable:
    put:
      summary: Mark a version as stable or not
      x-role: submit
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/namespace'
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                JobID: {type: string}
                JobVersion: {type: integer}
                Stable: {type: boolean}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Written'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/job/{id}/summary:
    get:
      summary: Count a job's allocations
      x-role: read
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/namespace'
        - $ref: '#/components/parameters/index'
        - $ref: '#/components/parameters/wait'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/JobSummary'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/job/{id}/versions:
    get:
      summary: List a job's versions
      x-role: read
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/namespace'
        - $ref: '#/components/parameters/index'
        - $ref: '#/components/parameters/wait'
        - $ref: '#/components/parameters/diffs'
        - $ref: '#/components/parameters/diff_version'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/JobVersions'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/jobs:
    get:
      summary: List jobs
      x-role: read
      parameters:
        - $ref: '#/components/parameters/namespace'
        - $ref: '#/components/parameters/index'
        - $ref: '#/components/parameters/wait'
        - $ref: '#/components/parameters/per_page'
        - $ref: '#/components/parameters/next_token'
        - $ref: '#/components/parameters/reverse'
        - $ref: '#/components/parameters/prefix'
        - $ref: '#/components/parameters/filter'
        - $ref: '#/components/parameters/meta'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/JobStub'}}}}
        default: {$ref: '#/components/responses/Refusal'}
    put:
      summary: Submit a job
      x-role: submit
      parameters:
        - $ref: '#/components/parameters/namespace'
      requestBody:
        content: {application/json: {schema: {$ref: '#/components/schemas/Submission'}}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Receipt'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/jobs/parse:
    put:
      summary: Turn a job file into JSON
      x-role: read
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                JobHCL: {type: string}
                Variables: {type: string}
                Canonicalize: {type: boolean}
                Validate: {type: boolean, description: "Also refuses, by line, what a submission would"}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Job'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/metrics:
    get:
      summary: Show this agent's metrics
      x-role: read
      parameters:
        - {name: format, in: query, schema: {enum: [json, prometheus], default: json}}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties:
                  Timestamp: {type: string}
                  Gauges: {type: array, items: {type: object}}
                  Points: {type: array}
                  Counters: {type: array, items: {type: object}}
                  Samples: {type: array, items: {type: object}}
            text/plain: {schema: {type: string}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/namespace:
    put:
      summary: Create or change a namespace
      x-role: admin
      requestBody:
        content: {application/json: {schema: {$ref: '#/components/schemas/Partition'}}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Written'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/namespace/{id}:
    delete:
      summary: Delete a namespace
      x-role: admin
      parameters:
        - $ref: '#/components/parameters/path-id'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Written'}}}
        default: {$ref: '#/components/responses/Refusal'}
    get:
      summary: Show a namespace
      x-role: read
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/index'
        - $ref: '#/components/parameters/wait'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Namespace'}}}
        default: {$ref: '#/components/responses/Refusal'}
    put:
      summary: Create or change this namespace
      x-role: admin
      parameters:
        - $ref: '#/components/parameters/path-id'
      requestBody:
        content: {application/json: {schema: {$ref: '#/components/schemas/Partition'}}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Written'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/namespaces:
    get:
      summary: List namespaces
      x-role: read
      parameters:
        - $ref: '#/components/parameters/index'
        - $ref: '#/components/parameters/wait'
        - $ref: '#/components/parameters/per_page'
        - $ref: '#/components/parameters/next_token'
        - $ref: '#/components/parameters/reverse'
        - $ref: '#/components/parameters/prefix'
        - $ref: '#/components/parameters/filter'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Namespace'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/node/pool/{id}:
    delete:
      summary: Delete a node pool
      x-role: admin
      parameters:
        - $ref: '#/components/parameters/path-id'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Written'}}}
        default: {$ref: '#/components/responses/Refusal'}
    get:
      summary: Show a node pool
      x-role: read
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/index'
        - $ref: '#/components/parameters/wait'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/NodePool'}}}
        default: {$ref: '#/components/responses/Refusal'}
    put:
      summary: Create or change this node pool
      x-role: admin
      parameters:
        - $ref: '#/components/parameters/path-id'
      requestBody:
        content: {application/json: {schema: {$ref: '#/components/schemas/Partition'}}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Written'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/node/pool/{id}/jobs:
    get:
      summary: List a pool's jobs
      x-role: read
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/namespace'
        - $ref: '#/components/parameters/index'
        - $ref: '#/components/parameters/wait'
        - $ref: '#/components/parameters/per_page'
        - $ref: '#/components/parameters/next_token'
        - $ref: '#/components/parameters/reverse'
        - $ref: '#/components/parameters/prefix'
        - $ref: '#/components/parameters/filter'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/JobStub'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/node/pool/{id}/nodes:
    get:
      summary: List a pool's nodes
      x-role: read
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/index'
        - $ref: '#/components/parameters/wait'
        - $ref: '#/components/parameters/per_page'
        - $ref: '#/components/parameters/next_token'
        - $ref: '#/components/parameters/reverse'
        - $ref: '#/components/parameters/prefix'
        - $ref: '#/components/parameters/filter'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Node'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/node/pools:
    get:
      summary: List node pools
      x-role: read
      parameters:
        - $ref: '#/components/parameters/index'
        - $ref: '#/components/parameters/wait'
        - $ref: '#/components/parameters/per_page'
        - $ref: '#/components/parameters/next_token'
        - $ref: '#/components/parameters/reverse'
        - $ref: '#/components/parameters/prefix'
        - $ref: '#/components/parameters/filter'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/NodePool'}}}}
        default: {$ref: '#/components/responses/Refusal'}
    put:
      summary: Create or change a node pool
      x-role: admin
      requestBody:
        content: {application/json: {schema: {$ref: '#/components/schemas/Partition'}}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Written'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/node/{id}:
    get:
      summary: Show a node
      x-role: read
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/index'
        - $ref: '#/components/parameters/wait'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Node'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/node/{id}/allocations:
    get:
      summary: List a node's allocations
      x-role: read
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/index'
        - $ref: '#/components/parameters/wait'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Allocation'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/node/{id}/drain:
    put:
      summary: Begin or end a node's drain
      x-role: admin
      parameters:
        - $ref: '#/components/parameters/path-id'
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                NodeID: {type: string}
                DrainSpec:
                  type: [object, 'null']
                  description: Null ends the drain.
                  properties:
                    Deadline: {type: integer, description: 'Nanoseconds from now; 0 for none, below 0 for at once.'}
                    IgnoreSystemJobs: {type: boolean}
                MarkEligible: {type: boolean}
                Meta: {type: object, additionalProperties: {type: string}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/NodeReceipt'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/node/{id}/eligibility:
    put:
      summary: Say whether a node takes new allocations
      x-role: admin
      parameters:
        - $ref: '#/components/parameters/path-id'
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                NodeID: {type: string}
                Eligibility: {type: string, enum: [eligible, ineligible]}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/NodeReceipt'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/node/{id}/purge:
    put:
      summary: Forget a node that is down
      x-role: admin
      parameters:
        - $ref: '#/components/parameters/path-id'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/NodeReceipt'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/nodes:
    get:
      summary: List nodes
      x-role: read
      parameters:
        - $ref: '#/components/parameters/index'
        - $ref: '#/components/parameters/wait'
        - $ref: '#/components/parameters/per_page'
        - $ref: '#/components/parameters/next_token'
        - $ref: '#/components/parameters/reverse'
        - $ref: '#/components/parameters/prefix'
        - $ref: '#/components/parameters/filter'
        - $ref: '#/components/parameters/os'
        - $ref: '#/components/parameters/resources'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Node'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/operator/keyring/key/{id}:
    delete:
      summary: Removes a signing key
      x-role: admin
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/force'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Written'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/operator/keyring/keys:
    get:
      summary: Lists the signing keys
      x-role: admin
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/SigningKey'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/operator/keyring/rotate:
    put:
      summary: Adds a signing key
      x-role: admin
      parameters:
        - $ref: '#/components/parameters/publish_time'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: object}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/operator/snapshot:
    get:
      summary: Save all records, for a restore
      x-role: admin
      responses:
        '200':
          description: The file for davit snapshot restore
          content: {application/gzip: {schema: {type: string, format: binary}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/plugin/csi/{id}:
    get:
      summary: Reads a CSI plugin
      x-role: read
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/index'
        - $ref: '#/components/parameters/wait'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: object}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/plugins:
    get:
      summary: Lists CSI plugins
      x-role: read
      parameters:
        - {name: type, in: query, description: Only csi finds any, schema: {type: string}}
        - $ref: '#/components/parameters/prefix'
        - $ref: '#/components/parameters/index'
        - $ref: '#/components/parameters/wait'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {type: object}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/regions:
    get:
      summary: List the regions
      x-role: read
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {type: string}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/search:
    put:
      summary: Find ids by a prefix
      x-role: read
      parameters:
        - $ref: '#/components/parameters/namespace'
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                Prefix: {type: string}
                Context: {type: string}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Matches'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/service/{name}:
    get:
      summary: Lists a service's instances
      x-role: read
      parameters:
        - $ref: '#/components/parameters/path-name'
        - $ref: '#/components/parameters/namespace'
        - {name: all, in: query, description: Includes the unhealthy, schema: {type: boolean}}
        - {name: choose, in: query, description: COUNT|KEY picks the same few for the same key, schema: {type: string}}
        - $ref: '#/components/parameters/filter'
        - $ref: '#/components/parameters/index'
        - $ref: '#/components/parameters/wait'
        - $ref: '#/components/parameters/per_page'
        - $ref: '#/components/parameters/next_token'
        - $ref: '#/components/parameters/reverse'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/ServiceInstance'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/service/{name}/{id}:
    delete:
      summary: Unlists an instance
      x-role: submit
      parameters:
        - $ref: '#/components/parameters/path-name'
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/namespace'
      responses:
        '200':
          description: OK
        default: {$ref: '#/components/responses/Refusal'}
  /v1/services:
    get:
      summary: Lists services and their tags
      x-role: read
      parameters:
        - {name: filter, in: query, description: Has no effect here, schema: {type: string}}
        - $ref: '#/components/parameters/namespace'
        - $ref: '#/components/parameters/prefix'
        - $ref: '#/components/parameters/index'
        - $ref: '#/components/parameters/wait'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/ServiceNames'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/status/leader:
    get:
      summary: Show the agent that schedules
      x-role: read
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: string}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/status/peers:
    get:
      summary: List the agents' addresses
      x-role: read
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {type: string}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/system/gc:
    put:
      summary: Remove now all that would be removed with age
      x-role: admin
      responses:
        '200': {description: Done}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/validate/job:
    put:
      summary: List a job's mistakes
      x-role: read
      parameters:
        - $ref: '#/components/parameters/namespace'
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                Job: {$ref: '#/components/schemas/Job'}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Validation'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/var/{path}:
    delete:
      summary: Removes a variable
      x-role: submit
      parameters:
        - $ref: '#/components/parameters/path-path'
        - $ref: '#/components/parameters/namespace'
        - $ref: '#/components/parameters/cas'
      responses:
        '204': {description: Done}
        default: {$ref: '#/components/responses/Refusal'}
    get:
      summary: Reads a variable
      x-role: submit
      parameters:
        - $ref: '#/components/parameters/path-path'
        - $ref: '#/components/parameters/namespace'
        - $ref: '#/components/parameters/index'
        - $ref: '#/components/parameters/wait'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Variable'}}}
        default: {$ref: '#/components/responses/Refusal'}
    put:
      summary: Writes a variable
      x-role: submit
      parameters:
        - $ref: '#/components/parameters/path-path'
        - $ref: '#/components/parameters/namespace'
        - $ref: '#/components/parameters/cas'
        - $ref: '#/components/parameters/lock-acquire'
        - $ref: '#/components/parameters/lock-renew'
        - $ref: '#/components/parameters/lock-release'
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                Namespace: {type: string}
                Items: {type: object, additionalProperties: {type: string}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Variable'}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/vars:
    get:
      summary: Lists variables, without their items
      x-role: read
      parameters:
        - $ref: '#/components/parameters/namespace'
        - $ref: '#/components/parameters/prefix'
        - $ref: '#/components/parameters/index'
        - $ref: '#/components/parameters/wait'
        - $ref: '#/components/parameters/per_page'
        - $ref: '#/components/parameters/next_token'
        - $ref: '#/components/parameters/reverse'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Variable'}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/volume/csi/{id}:
    get:
      summary: Reads a volume
      x-role: read
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/namespace'
        - $ref: '#/components/parameters/index'
        - $ref: '#/components/parameters/wait'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: object}}}
        default: {$ref: '#/components/responses/Refusal'}
    put:
      summary: Registers a volume
      x-role: submit
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/namespace'
      requestBody:
        description: '{"Volumes": [VOLUME]}, with one volume in the shape of Nomad''s API'
        content: {application/json: {schema: {type: object}}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: object}}}
        default: {$ref: '#/components/responses/Refusal'}
    delete:
      summary: Forgets a volume
      x-role: submit
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/namespace'
        - {name: force, in: query, description: Passes over the claims of ended allocations, schema: {type: boolean}}
      responses:
        '200':
          description: OK
        default: {$ref: '#/components/responses/Refusal'}
  /v1/volume/csi/{id}/create:
    put:
      summary: Creates a volume
      x-role: submit
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/namespace'
      requestBody:
        description: '{"Volumes": [VOLUME]}, with one volume in the shape of Nomad''s API'
        content: {application/json: {schema: {type: object}}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: object}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/volume/csi/{id}/delete:
    delete:
      summary: Deletes a volume
      x-role: submit
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/namespace'
      responses:
        '200':
          description: OK
        default: {$ref: '#/components/responses/Refusal'}
  /v1/volume/csi/{id}/detach:
    delete:
      summary: Drops a node's claims
      x-role: submit
      parameters:
        - $ref: '#/components/parameters/path-id'
        - $ref: '#/components/parameters/namespace'
        - {name: node, in: query, description: A node's id or its start, schema: {type: string}}
        - {name: force, in: query, description: Even if the controller cannot unpublish the volume, schema: {type: boolean}}
      responses:
        '200':
          description: OK
        default: {$ref: '#/components/responses/Refusal'}
  /v1/volumes:
    get:
      summary: Lists volumes
      x-role: read
      parameters:
        - $ref: '#/components/parameters/namespace'
        - {name: type, in: query, description: Only csi finds any, schema: {type: string}}
        - $ref: '#/components/parameters/prefix'
        - {name: plugin_id, in: query, description: Only those of this plugin, schema: {type: string}}
        - {name: node_id, in: query, description: Only those that are claimed on this node, schema: {type: string}}
        - {name: node_pool, in: query, description: Only with the type host, schema: {type: string}}
        - $ref: '#/components/parameters/filter'
        - $ref: '#/components/parameters/index'
        - $ref: '#/components/parameters/wait'
        - $ref: '#/components/parameters/per_page'
        - $ref: '#/components/parameters/next_token'
        - $ref: '#/components/parameters/reverse'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {type: object}}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/volumes/external:
    get:
      summary: Lists the volumes that a CSI plugin has
      x-role: admin
      parameters:
        - {name: plugin_id, in: query, description: The plugin to ask, schema: {type: string}}
        - $ref: '#/components/parameters/per_page'
        - $ref: '#/components/parameters/next_token'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: object}}}
        default: {$ref: '#/components/responses/Refusal'}
  /v1/why/{name}:
    get:
      summary: What a job or an allocation waits for, or why it failed
      x-role: read
      parameters:
        - $ref: '#/components/parameters/path-name'
        - $ref: '#/components/parameters/namespace'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: object}}}
        default: {$ref: '#/components/responses/Refusal'}
components:
  securitySchemes:
    header: {type: apiKey, in: header, name: X-Nomad-Token}
    bearer: {type: http, scheme: bearer}
  responses:
    Refusal:
      description: A message that names the cause
      content: {text/plain: {schema: {type: string}}}
  parameters:
    all:
      name: all
      in: query
      description: Includes what a purged job of this name has left
      schema: {type: boolean}
    cas:
      name: cas
      in: query
      description: The ModifyIndex that the variable must have; 0 if it must not exist
      schema: {type: integer}
    command:
      name: command
      in: query
      description: A JSON array of a program and its arguments
      schema: {type: string}
    diff_version:
      name: diff_version
      in: query
      description: Compares each version with this one
      schema: {type: integer}
    diffs:
      name: diffs
      in: query
      description: Compares each version with the one before
      schema: {type: boolean}
    filter:
      name: filter
      in: query
      description: An expression that each item must pass
      schema: {type: string}
    follow:
      name: follow
      in: query
      description: Goes on sending what is added
      schema: {type: boolean}
    force:
      name: force
      in: query
      description: Has no effect
      schema: {type: boolean}
    idempotency_token:
      name: idempotency_token
      in: query
      description: A second dispatch with this token gets the first child
      schema: {type: string}
    index:
      name: index
      in: query
      description: Waits until the index exceeds this. For events, the first index to send
      schema: {type: integer}
    job:
      name: job
      in: query
      description: Only those of this job
      schema: {type: string}
    limit:
      name: limit
      in: query
      description: The most bytes to send; 0 or -1 for all
      schema: {type: integer}
    lock-acquire:
      name: lock-acquire
      in: query
      description: Refused, since there are no locks
      schema: {type: string}
    lock-release:
      name: lock-release
      in: query
      description: Refused, since there are no locks
      schema: {type: string}
    lock-renew:
      name: lock-renew
      in: query
      description: Refused, since there are no locks
      schema: {type: string}
    meta:
      name: meta
      in: query
      description: Meta is listed in any case
      schema: {type: boolean}
    namespace:
      name: namespace
      in: query
      description: The default is "default". Lists take * for all that the token may use
      schema: {type: string}
    next_token:
      name: next_token
      in: query
      description: The X-Nomad-NextToken of the page before
      schema: {type: string}
    node_id:
      name: node_id
      in: query
      description: The id of this node
      schema: {type: string}
    offset:
      name: offset
      in: query
      description: In bytes
      schema: {type: integer}
    origin:
      name: origin
      in: query
      description: Whether the offset counts from the start or the end
      schema: {type: string}
    os:
      name: os
      in: query
      description: Attributes are listed in any case
      schema: {type: boolean}
    path:
      name: path
      in: query
      description: Within the allocation's folder
      schema: {type: string}
    path-id: {name: id, in: path, required: true, schema: {type: string}}
    path-name: {name: name, in: path, required: true, schema: {type: string}}
    path-path: {name: path, in: path, required: true, schema: {type: string}}
    per_page:
      name: per_page
      in: query
      description: The most items to send
      schema: {type: integer}
    plain:
      name: plain
      in: query
      description: Sends raw bytes instead of frames
      schema: {type: boolean}
    prefix:
      name: prefix
      in: query
      description: How the id begins
      schema: {type: string}
    publish_time:
      name: publish_time
      in: query
      description: When the key begins to sign, in Unix nanoseconds
      schema: {type: integer}
    purge:
      name: purge
      in: query
      description: Forgets the job too
      schema: {type: boolean}
    related:
      name: related
      in: query
      description: No evaluation has related ones
      schema: {type: boolean}
    reschedule:
      name: reschedule
      in: query
      description: It is replaced in any case
      schema: {type: boolean}
    resources:
      name: resources
      in: query
      description: Includes resources
      schema: {type: boolean}
    reverse:
      name: reverse
      in: query
      description: Lists in descending order
      schema: {type: boolean}
    status:
      name: status
      in: query
      description: Only those with this status
      schema: {type: string}
    task:
      name: task
      in: query
      description: The name of a task
      schema: {type: string}
    task_states:
      name: task_states
      in: query
      description: False leaves the tasks out
      schema: {type: boolean}
    topic:
      name: topic
      in: query
      description: TOPIC or TOPIC:KEY
      schema: {type: array, items: {type: string}}
    tty:
      name: tty
      in: query
      description: Runs it on a terminal
      schema: {type: boolean}
    type:
      name: type
      in: query
      description: For logs, stdout or stderr
      schema: {type: string}
    wait:
      name: wait
      in: query
      description: The longest wait, such as 30s; 5m by default, 10m at most
      schema: {type: string}
  schemas:
    AgentPlugin:
      type: object
      properties:
        Name: {type: string}
        Kinds: {type: array, items: {type: string}}
        Stage: {type: string}
        Bundle: {type: string}
        Running: {type: boolean}
        Problem: {type: string}
        Tasks: {type: array, items: {type: object}}
    Allocation:
      type: object
      properties:
        ID: {type: string}
        Name: {type: string}
        Namespace: {type: string}
        JobID: {type: string}
        JobType: {type: string}
        JobVersion: {type: integer}
        TaskGroup: {type: string}
        EvalID: {type: string}
        NodeID: {type: string}
        NodeName: {type: string}
        DesiredStatus: {type: string}
        DesiredDescription: {type: string}
        DesiredTransition: {type: object}
        ClientStatus: {type: string}
        ClientDescription: {type: string}
        TaskStates: {type: [object, 'null'], additionalProperties: {$ref: '#/components/schemas/TaskState'}}
        DeploymentID: {type: string}
        DeploymentStatus: {type: [object, 'null']}
        FollowupEvalID: {type: string}
        PreviousAllocation: {type: string}
        NextAllocation: {type: string}
        RescheduleTracker: {type: [object, 'null']}
        AllocatedResources: {type: object}
        Resources: {type: object}
        SharedResources: {type: object}
        TaskResources: {type: object}
        Metrics: {type: object}
        Job: {$ref: '#/components/schemas/Job'}
        AllocModifyIndex: {type: integer}
        CreateIndex: {type: integer}
        ModifyIndex: {type: integer}
        CreateTime: {type: integer}
        ModifyTime: {type: integer}
    Bundle:
      type: object
      properties:
        SymbolicName: {type: string}
        Version: {type: string}
        State: {type: string}
        Provides: {type: array, items: {type: string}}
        Tasks: {type: integer}
        Error: {type: string}
        Origin: {type: string}
        File: {type: string}
        SHA256: {type: string}
    Call:
      type: object
      properties:
        Task: {type: string, description: For a call under way; empty for an allocation hook}
        Start: {type: integer, description: For a call that has ended; the restarts before it}
        Plugin: {type: string}
        Phase: {type: string}
        Bundle: {type: string}
        Began: {type: integer}
        Took: {type: integer}
        Failed: {type: boolean, description: For a call that has ended}
        Error: {type: string, description: Why a call that will be tried again has failed}
    Check:
      type: object
      properties:
        ID: {type: string}
        Check: {type: string}
        Group: {type: string}
        Task: {type: string}
        Service: {type: string}
        Mode: {type: string}
        Status: {type: string}
        StatusCode: {type: integer}
        Output: {type: string}
        Timestamp: {type: integer}
    Deployment:
      type: object
      properties:
        ID: {type: string}
        Namespace: {type: string}
        JobID: {type: string}
        JobVersion: {type: integer}
        JobModifyIndex: {type: integer}
        JobSpecModifyIndex: {type: integer}
        JobCreateIndex: {type: integer}
        IsMultiregion: {type: boolean}
        TaskGroups: {type: object, additionalProperties: {$ref: '#/components/schemas/Progress'}}
        Status: {type: string}
        StatusDescription: {type: string}
        CreateIndex: {type: integer}
        ModifyIndex: {type: integer}
        CreateTime: {type: integer}
        ModifyTime: {type: integer}
    Diff:
      type: object
      properties:
        Type: {type: string}
        ID: {type: string}
        Name: {type: string}
        Fields: {type: [array, 'null'], items: {$ref: '#/components/schemas/FieldDiff'}}
        Objects: {type: [array, 'null'], items: {$ref: '#/components/schemas/Diff'}}
        TaskGroups: {type: [array, 'null'], items: {$ref: '#/components/schemas/Diff'}}
        Tasks: {type: [array, 'null'], items: {$ref: '#/components/schemas/Diff'}}
        Updates: {type: [object, 'null'], additionalProperties: {type: integer}}
        Annotations: {type: array, items: {type: string}}
    Evaluation:
      type: object
      properties:
        ID: {type: string}
        Namespace: {type: string}
        JobID: {type: string}
        JobModifyIndex: {type: integer}
        Type: {type: string}
        Priority: {type: integer}
        TriggeredBy: {type: string}
        Status: {type: string}
        StatusDescription: {type: string}
        DeploymentID: {type: string}
        FailedTGAllocs: {type: [object, 'null'], additionalProperties: {$ref: '#/components/schemas/Unplaced'}}
        QueuedAllocations: {type: object, additionalProperties: {type: integer}}
        CreateIndex: {type: integer}
        ModifyIndex: {type: integer}
        CreateTime: {type: integer}
        ModifyTime: {type: integer}
        BlockedEval: {type: string}
        PreviousEval: {type: string}
    Event:
      type: object
      properties:
        Topic: {type: string}
        Type: {type: string}
        Key: {type: string}
        Namespace: {type: string}
        FilterKeys: {type: array, items: {type: string}}
        Index: {type: integer}
        Payload: {type: object}
    Events:
      type: object
      properties:
        Index: {type: integer}
        Events: {type: array, items: {$ref: '#/components/schemas/Event'}}
    FieldDiff:
      type: object
      properties:
        Type: {type: string}
        Name: {type: string}
        Old: {type: string}
        New: {type: string}
        Annotations: {type: array, items: {type: string}}
    File:
      type: object
      properties:
        Name: {type: string}
        IsDir: {type: boolean}
        Size: {type: integer}
        FileMode: {type: string}
        ModTime: {type: string, format: date-time}
        ContentType: {type: string}
    Frame:
      type: object
      properties:
        File: {type: string}
        Offset: {type: integer}
        Data: {type: string, contentEncoding: base64}
        FileEvent: {type: string}
    GroupScale:
      type: object
      properties:
        Desired: {type: integer}
        Placed: {type: integer}
        Running: {type: integer}
        Healthy: {type: integer}
        Unhealthy: {type: integer}
        Events: {type: array, items: {type: object}}
    HostUsage:
      type: object
      properties:
        Memory: {type: object, additionalProperties: {type: integer}}
        CPU: {type: array, items: {type: object}}
        CPUTicksConsumed: {type: number}
        DiskStats: {type: array, items: {type: object}}
        AllocDirStats: {type: object}
        Uptime: {type: integer}
        Timestamp: {type: integer}
    Job:
      type: object
      description: Nomad's JSON form of a job, as /v1/jobs/parse gives it. A stored one also has its Status, Version and indexes.
    JobStub:
      type: object
      properties:
        ID: {type: string}
        Name: {type: string}
        Namespace: {type: string}
        Type: {type: string}
        Priority: {type: integer}
        Datacenters: {type: array, items: {type: string}}
        NodePool: {type: string}
        ParentID: {type: string}
        Periodic: {type: boolean}
        ParameterizedJob: {type: boolean}
        Meta: {type: object, additionalProperties: {type: string}}
        JobSummary: {$ref: '#/components/schemas/JobSummary'}
        Status: {type: string}
        StatusDescription: {type: string}
        Stop: {type: boolean}
        SubmitTime: {type: integer}
        JobModifyIndex: {type: integer}
        CreateIndex: {type: integer}
        ModifyIndex: {type: integer}
    JobSummary:
      type: object
      properties:
        JobID: {type: string}
        Namespace: {type: string}
        Summary: {type: object, additionalProperties: {type: object, additionalProperties: {type: integer}}}
        Children: {type: object, additionalProperties: {type: integer}}
        CreateIndex: {type: integer}
        ModifyIndex: {type: integer}
    JobVersions:
      type: object
      properties:
        Versions: {type: array, items: {$ref: '#/components/schemas/Job'}}
        Diffs: {type: [array, 'null'], items: {$ref: '#/components/schemas/Diff'}}
    Matches:
      type: object
      properties:
        Matches: {type: object, additionalProperties: {type: array, items: {type: string}}}
        Truncations: {type: object, additionalProperties: {type: boolean}}
        Index: {type: integer}
    Namespace:
      type: object
      properties:
        Name: {type: string}
        Description: {type: string}
        Meta: {type: object, additionalProperties: {type: string}}
        Quota: {type: string}
        CreateIndex: {type: integer}
        ModifyIndex: {type: integer}
    Node:
      type: object
      properties:
        ID: {type: string}
        Name: {type: string}
        Address: {type: string}
        HTTPAddr: {type: string}
        TLSEnabled: {type: boolean}
        Datacenter: {type: string}
        NodePool: {type: string}
        NodeClass: {type: string}
        Status: {type: string}
        StatusDescription: {type: string}
        SchedulingEligibility: {type: string}
        StatusUpdatedAt: {type: integer}
        Drain: {type: boolean}
        DrainStrategy: {type: [object, 'null']}
        LastDrain: {type: [object, 'null']}
        Events: {type: array, items: {type: object}}
        Drivers: {type: object, additionalProperties: {type: object}}
        Attributes: {type: object, additionalProperties: {type: string}}
        Meta: {type: object, additionalProperties: {type: string}}
        HostNetworks: {type: [object, 'null']}
        HostVolumes: {type: [object, 'null']}
        NodeResources: {type: object}
        ReservedResources: {type: object}
        Allocated: {type: object, description: What its live allocations hold}
        CreateIndex: {type: integer}
        ModifyIndex: {type: integer}
    NodeReceipt:
      type: object
      properties:
        NodeModifyIndex: {type: integer}
        Index: {type: integer}
    NodePool:
      type: object
      properties:
        Name: {type: string}
        Description: {type: string}
        Meta: {type: object, additionalProperties: {type: string}}
        CreateIndex: {type: integer}
        ModifyIndex: {type: integer}
    Partition:
      type: object
      properties:
        Name: {type: string}
        Description: {type: string}
        Meta: {type: object, additionalProperties: {type: string}}
    Plan:
      type: object
      properties:
        JobModifyIndex: {type: integer}
        Diff: {oneOf: [{$ref: '#/components/schemas/Diff'}, {type: 'null'}]}
        Annotations: {type: object}
        FailedTGAllocs: {type: [object, 'null'], additionalProperties: {$ref: '#/components/schemas/Unplaced'}}
        CreatedEvals: {type: [array, 'null']}
        NextPeriodicLaunch: {type: [string, 'null'], format: date-time}
        Warnings: {type: string}
    Policy:
      type: object
      properties:
        Name: {type: string}
        Description: {type: string}
        Rules: {type: string}
    Progress:
      type: object
      properties:
        AutoRevert: {type: boolean}
        AutoPromote: {type: boolean}
        ProgressDeadline: {type: integer}
        RequireProgressBy: {type: [string, 'null'], format: date-time}
        Promoted: {type: boolean}
        PlacedCanaries: {type: array, items: {type: string}}
        DesiredCanaries: {type: integer}
        DesiredTotal: {type: integer}
        PlacedAllocs: {type: integer}
        HealthyAllocs: {type: integer}
        UnhealthyAllocs: {type: integer}
    Receipt:
      type: object
      properties:
        Index: {type: integer}
        EvalID: {type: string}
        EvalCreateIndex: {type: integer}
        JobModifyIndex: {type: integer}
        Warnings: {type: string}
        DispatchedJobID: {type: string}
        JobCreateIndex: {type: integer}
        DeploymentModifyIndex: {type: integer}
        RevertedJobVersion: {type: [integer, 'null']}
    Route:
      type: object
      properties:
        Method: {type: string}
        Path: {type: string}
        Role: {type: string}
        Summary: {type: string}
        Parameters: {type: array, items: {type: string}}
    Scale:
      type: object
      properties:
        JobID: {type: string}
        Namespace: {type: string}
        JobCreateIndex: {type: integer}
        JobModifyIndex: {type: integer}
        JobStopped: {type: boolean}
        TaskGroups: {type: object, additionalProperties: {$ref: '#/components/schemas/GroupScale'}}
    ServiceInstance:
      type: object
      properties:
        ID: {type: string}
        ServiceName: {type: string}
        Namespace: {type: string}
        NodeID: {type: string}
        Datacenter: {type: string}
        JobID: {type: string}
        AllocID: {type: string}
        Tags: {type: array, items: {type: string}}
        Address: {type: string}
        Port: {type: integer}
        Meta: {type: object, additionalProperties: {type: string}}
        Healthy: {type: boolean}
        CreateIndex: {type: integer}
        ModifyIndex: {type: integer}
    ServiceNames:
      type: object
      properties:
        Namespace: {type: string}
        Services: {type: array, items: {type: object, properties: {ServiceName: {type: string}, Tags: {type: array, items: {type: string}}}}}
    SigningKey:
      type: object
      properties:
        KeyID: {type: string}
        Algorithm: {type: string}
        State: {type: string}
        CreateTime: {type: integer}
        PublishTime: {type: integer}
    Submission:
      type: object
      properties:
        Job: {$ref: '#/components/schemas/Job'}
        EnforceIndex: {type: boolean}
        JobModifyIndex: {type: integer}
        PreserveCounts: {type: boolean}
    TaskState:
      type: object
      properties:
        State: {type: string}
        Failed: {type: boolean}
        Restarts: {type: integer}
        StartedAt: {type: [string, 'null'], format: date-time}
        LastRestart: {type: [string, 'null'], format: date-time}
        FinishedAt: {type: [string, 'null'], format: date-time}
        Events: {type: array, items: {type: object}}
    Timeline:
      type: object
      properties:
        Events: {type: array, items: {type: object}}
        Calls: {type: array, items: {$ref: '#/components/schemas/Call'}}
    Token:
      type: object
      properties:
        AccessorID: {type: string}
        SecretID: {type: string}
        Name: {type: string}
        Role: {type: string}
        Namespaces: {type: array, items: {type: string}}
        Type: {type: string}
        Policies: {type: [array, 'null'], items: {type: string}}
        Global: {type: boolean}
        CreateTime: {type: string, format: date-time}
        ExpirationTime: {type: [string, 'null'], format: date-time}
        CreateIndex: {type: integer}
        ModifyIndex: {type: integer}
    Unplaced:
      type: object
      properties:
        Reasons: {type: array, items: {type: string}}
        CoalescedFailures: {type: integer}
        NodesAvailable: {type: object, additionalProperties: {type: integer}}
        NodesEvaluated: {type: integer}
        NodesFiltered: {type: integer}
        NodesExhausted: {type: integer}
        ConstraintFiltered: {type: object, additionalProperties: {type: integer}}
        DimensionExhausted: {type: object, additionalProperties: {type: integer}}
    Usage:
      type: object
      properties:
        ResourceUsage: {type: object}
        Tasks: {type: object, additionalProperties: {type: object}}
        Timestamp: {type: integer}
    Validation:
      type: object
      properties:
        Error: {type: string}
        ValidationErrors: {type: array, items: {type: string}}
        Warnings: {type: string}
        DriverConfigValidated: {type: boolean}
    Variable:
      type: object
      properties:
        Namespace: {type: string}
        Path: {type: string}
        Items: {type: object, additionalProperties: {type: string}}
        CreateIndex: {type: integer}
        ModifyIndex: {type: integer}
        CreateTime: {type: integer}
        ModifyTime: {type: integer}
    Written:
      type: object
      properties:
        Index: {type: integer}
