# shellcheck shell=bash
# Finds the game's art for the build. Source tools.sh first.

UNPACKED_ART=$TOOLS/wesnoth-art

# Prints the data folder of an installed Wesnoth 1.18.
installed_game_data() {
  local game
  game=$(find_game) && [[ $("$game" --no-log-to-file --simple-version 2>/dev/null | tail -n 1) == 1.18.* ]] &&
    echo "$("$game" --no-log-to-file --data-path 2>/dev/null | tail -n 1)/data"
}

# Prints apt's sources for the distribution itself, each followed by its backports. Debian 12 has 1.18 only there.
distribution_sources() {
  local release
  release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
  # shellcheck disable=SC2016 # These are apt's own variables.
  apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE) $(COMPONENT)' | sort -u |
    awk -v release="$release" '$2 == release && $3 ~ /^(main|universe)$/ {
      print "deb", $1, $2, $3
      print "deb", $1, $2 "-backports", $3
    }'
}

# Unpacks the pictures of the game's packages. apt keeps its lists in a folder of ours, so this needs no root and
# changes nothing on the machine.
download_art() (
  has apt-get && mkdir -p "$TOOLS" && work=$(mktemp -d "$TOOLS/download.XXXXXX") || exit
  trap 'rm -rf "$work"' EXIT
  cd "$work" && mkdir -p lists/partial parts unpacked && distribution_sources >sources.list || exit
  options=(-qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts="$work/parts"
    -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work" -o Acquire::Languages=none -o Acquire::http::Timeout=20)
  # A distribution may have no backports, so only the download decides.
  apt-get "${options[@]}" update || true
  mapfile -t packages < <(apt-cache "${options[@]}" pkgnames wesnoth-1.18- | grep -vE 'core|dbg|music|server|tools')
  [ "${#packages[@]}" -gt 0 ] && apt-get "${options[@]}" download "${packages[@]}" || exit
  for package in *.deb; do
    dpkg-deb --fsys-tarfile "$package" | tar --extract --directory unpacked --wildcards '*/data/*.png' || exit
  done
  mv unpacked/usr/share/games/wesnoth/1.18/data "$UNPACKED_ART"
)

# Prints the game's data folder, and fails if none can be had. SKIRMISH_ART is `none`, `download` or such a folder.
find_art() {
  case ${SKIRMISH_ART:-} in
  none) return 1 ;;
  download) ;;
  "") installed_game_data && return ;;
  *) echo "$SKIRMISH_ART" && return ;;
  esac
  { [ -d "$UNPACKED_ART" ] || download_art &>/dev/null; } && echo "$UNPACKED_ART"
}
