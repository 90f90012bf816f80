# For .gitlab-ci.yml in a repository that has oprules as the submodule tools/oprules.
rules-check:
  image: node:22
  variables:
    GIT_SUBMODULE_STRATEGY: normal
  script:
    - npm ci --prefix tools/oprules
    - node tools/oprules/bin/rules.cjs check --output junit=rules.xml --output markdown=rules.md
  artifacts:
    when: always
    paths: [rules.md]
    reports:
      junit: rules.xml
