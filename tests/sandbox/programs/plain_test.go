// expect: AC
package main

import "fmt"

var garbage []byte

func main() {
	var a, b int64
	fmt.Scan(&a, &b)
	for i := 0; i < 200; i++ {
		garbage = make([]byte, 1<<20)
	}
	fmt.Println(a + b)
}
