# Moves in a 2x2 square.
set -- up left down right
while read -r line; do
	case $line in *'"tick"'*)
		echo "{\"command\":\"$1\",\"debug\":\"going $1\"}"
		set -- "$2" "$3" "$4" "$1"
	esac
done
