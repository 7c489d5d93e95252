# Finds what Squall runs on. Sourced by the launcher and by .ci/run.

cache=${XDG_CACHE_HOME:-${HOME:-}/.cache}/squall

# Where .ci/run puts a JDK that it takes from conda-forge.
jdk_prefix=$cache/jdk

# Squall reaches into TornadoVM beyond its API, so it takes no other version. pom.xml names the same.
tornado_version=5.2.0-jdk25

# Exports the JAVA_HOME of a JDK 25, or fails if there is none.
locate_jdk() {
    local home javac
    javac=$(command -v javac) && javac=$(readlink -f "$javac")
    for home in "${JAVA_HOME:-}" "${javac%/bin/javac}" /usr/lib/jvm/* "${HOME:-}"/.sdkman/candidates/java/* \
        "${HOME:-}"/.jdks/* {,"${HOME:-}"}/Library/Java/JavaVirtualMachines/*/Contents/Home "$jdk_prefix/lib/jvm"; do
        if [[ -x $home/bin/javac && -f $home/release && $(<"$home/release") == *JAVA_VERSION=\"25[.\"]* ]]; then
            export JAVA_HOME=$home
            return
        fi
    done
    return 1
}

# Sets $tornado to TornadoVM's folder, or to nothing. The rule is that of pom.xml: TORNADOVM_HOME alone decides if it
# is set, and otherwise SDKMAN's current version is taken.
locate_tornado() {
    tornado=${TORNADOVM_HOME:-${HOME:-}/.sdkman/candidates/tornadovm/current}
    [[ $tornado == /* || ! -d $tornado ]] || tornado=$PWD/$tornado
    export TORNADOVM_HOME=$tornado
    if [[ ! -f $tornado/tornado-argfile ]]; then
        tornado=
    elif [[ ! -f $tornado/share/java/tornado/tornado-api-$tornado_version.jar ]]; then
        echo "squall: the TornadoVM in $tornado is not version $tornado_version, so it is not used" >&2
        tornado= TORNADOVM_HOME=/none
    fi
}
