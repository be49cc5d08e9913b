import java.util.Scanner;

public class Driver {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        System.out.println(Solution.gcd(input.nextLong(), input.nextLong()));
    }
}
