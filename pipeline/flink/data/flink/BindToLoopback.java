import static net.bytebuddy.matcher.ElementMatchers.named;
import static net.bytebuddy.matcher.ElementMatchers.takesArguments;

import java.io.File;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.asm.Advice;
import org.apache.beam.vendor.grpc.v1p69p0.io.grpc.netty.NettyServerBuilder;

/**
 * Writes a copy of Beam's gRPC server builder that listens on loopback, into the given folder.
 *
 * <p>Beam opens all its servers (jobs, artifacts, expansion, and six for each worker) through
 * {@code forPort}, which listens on every interface whatever host was asked for. They have no
 * authentication, and some run the code that they are sent. The copy goes first on the classpath.
 */
public final class BindToLoopback {
  @Advice.OnMethodExit
  static void afterForPort(
      @Advice.Argument(0) int port, @Advice.Return(readOnly = false) NettyServerBuilder builder) {
    builder =
        NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
  }

  public static void main(String[] args) throws Exception {
    new ByteBuddy()
        .redefine(NettyServerBuilder.class)
        .visit(Advice.to(BindToLoopback.class).on(named("forPort").and(takesArguments(int.class))))
        .make()
        .saveIn(new File(args[0]));
  }
}
