pile=7
while true; do
  echo "$pile sticks"
  printf 'Take 1 or 2: '
  read -r take
  case "$take" in 1|2|0) ;; *) echo "No"; continue;; esac
  if [ "$take" -gt "$pile" ]; then echo "No"; continue; fi
  pile=$((pile - take))
  if [ "$pile" -eq 0 ]; then echo "You win"; exit; fi
  mine=$((pile % 3))
  if [ "$mine" -eq 0 ]; then mine=1; fi
  pile=$((pile - mine))
  echo "I take $mine"
  if [ "$pile" -eq 0 ]; then echo "I win"; exit; fi
done
