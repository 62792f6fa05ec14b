# Sourced. davit_find_java PROGRAM sets davit_java to the home of a Java 25 or later that has
# bin/PROGRAM, or fails. It reads each candidate's release file, as asking Java would be slow.
davit_find_java() {
  davit_try_java "${JAVA_HOME:-}" "$1" && return
  if davit_java=$(command -v "$1") && davit_java=$(readlink -f "$davit_java"); then
    davit_try_java "${davit_java%/bin/*}" "$1" && return
  fi
  for davit_java in /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* /opt/java/* /opt/jdk* \
    "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/*; do
    davit_try_java "$davit_java" "$1" && return
  done
  return 1
}

davit_try_java() {
  [ -n "$1" ] && [ -x "$1/bin/$2" ] && [ -r "$1/release" ] || return 1
  while IFS='="' read -r davit_key _ davit_value _; do
    if [ "$davit_key" = JAVA_VERSION ]; then
      davit_java=$1
      [ "${davit_value%%[!0-9]*}" -ge 25 ] 2>/dev/null
      return
    fi
  done <"$1/release"
  return 1
}
