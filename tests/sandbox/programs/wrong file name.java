// expect: AC
package homework.week1;
// public class NotThisOne
class Helper { static int depth(int n) { return n == 0 ? 0 : depth(n - 1) + 1; } }
public class Main {
    static int[] garbage;
    public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        int[] held = new int[12 << 20];
        for (int i = 0; i < 600; i++) garbage = new int[1 << 18];
        System.out.println(in.nextLong() + in.nextLong() + Helper.depth(200000) - 200000 + held[7]);
    }
}
