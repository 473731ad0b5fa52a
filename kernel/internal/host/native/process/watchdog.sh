# Cleans up after a kernel, however it ends: its death closes our input.
# $1 marks the environment of its children, and $2 is its scratch folder.
# Each line of input lists the process groups that are alive.
trap '' HUP INT TERM
groups=
while read -r line; do groups=$line; done
for group in $groups; do kill -s KILL -- "-$group"; done
# Twice, for a child that was born while the first search ran.
for _ in 1 2; do
	for file in $(printf '%s\n' /proc/[0-9]*/environ | xargs grep -lsaF -e "$1"); do
		pid=${file#/proc/}
		kill -s KILL "${pid%/environ}"
	done
done
rm -rf -- "$2" || { chmod -R u+rwx "$2"; rm -rf -- "$2"; }
exit 0
