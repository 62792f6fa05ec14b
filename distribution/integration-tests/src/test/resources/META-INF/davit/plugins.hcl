# The scripted plugins that jobs name. Pax Exam puts this file into the tests' own bundle.
format = 1

driver "fake" {}

hook "second" {}
