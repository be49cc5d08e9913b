// expect: MLE
package main

func main() {
	table := make([]byte, 220<<20)
	for i := range table {
		table[i] = 1
	}
}
