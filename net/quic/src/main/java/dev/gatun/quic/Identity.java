package dev.gatun.quic;

import dev.gatun.ecs.engine.Sha256;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.ECGenParameterSpec;
import java.util.Collections;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.DERBitString;
import org.bouncycastle.asn1.DERGeneralizedTime;
import org.bouncycastle.asn1.DERSequence;
import org.bouncycastle.asn1.DERUTCTime;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.Extensions;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.asn1.x509.TBSCertificate;
import org.bouncycastle.asn1.x509.Time;
import org.bouncycastle.asn1.x509.V3TBSCertificateGenerator;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;

/** A server's private key and certificate. It is immutable, so any thread may use it. */
public final class Identity {
  private static final String NAME = "localhost";

  final PrivateKey key;
  final X509Certificate[] chain;

  private Identity(PrivateKey key, X509Certificate[] chain) {
    this.key = key;
    this.chain = chain;
  }

  /** Reads the first private key of a PKCS #12 file, with its certificates. */
  public static Identity read(Path file, char[] password) {
    try {
      KeyStore store = KeyStore.getInstance(file.toFile(), password);
      for (String alias : Collections.list(store.aliases())) {
        if (store.getKey(alias, password) instanceof PrivateKey key) {
          return new Identity(
              key,
              Stream.of(store.getCertificateChain(alias))
                  .map(X509Certificate.class::cast)
                  .toArray(X509Certificate[]::new));
        }
      }
      throw new IllegalArgumentException(file + " holds no private key. Add one with keytool.");
    } catch (IOException | GeneralSecurityException unreadable) {
      throw new IllegalArgumentException(
          "Cannot read the key store "
              + file
              + ": "
              + unreadable.getMessage()
              + ". Check its password.",
          unreadable);
    }
  }

  /**
   * Makes a new key with a self-signed certificate for {@code localhost}, which clients can trust
   * by its {@link #pin}.
   */
  public static Identity generate() {
    try {
      KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
      generator.initialize(new ECGenParameterSpec("secp256r1"));
      KeyPair keys = generator.generateKeyPair();
      TBSCertificate body = describe(keys);
      Signature signer = Signature.getInstance("SHA256withECDSA");
      signer.initSign(keys.getPrivate());
      signer.update(body.getEncoded());
      ASN1Encodable[] signed = {body, body.getSignature(), new DERBitString(signer.sign())};
      var certificate =
          CertificateFactory.getInstance("X.509")
              .generateCertificate(new ByteArrayInputStream(new DERSequence(signed).getEncoded()));
      return new Identity(keys.getPrivate(), new X509Certificate[] {(X509Certificate) certificate});
    } catch (IOException | GeneralSecurityException failure) {
      throw new IllegalStateException(
          "Cannot make a certificate: " + failure.getMessage() + ". Use a key store instead.",
          failure);
    }
  }

  /** The part of a self-signed certificate that its signature covers. */
  private static TBSCertificate describe(KeyPair keys) throws IOException {
    X500Name name = new X500Name("CN=" + NAME);
    V3TBSCertificateGenerator body = new V3TBSCertificateGenerator();
    body.setSerialNumber(new ASN1Integer(new BigInteger(63, new SecureRandom()).setBit(63)));
    body.setSignature(new AlgorithmIdentifier(X9ObjectIdentifiers.ecdsa_with_SHA256));
    body.setIssuer(name);
    body.setSubject(name);
    // RFC 5280's date for no end. A pin does not expire, and no machine's clock can be wrong for
    // it.
    body.setStartDate(new Time(new DERUTCTime("000101000000Z")));
    body.setEndDate(new Time(new DERGeneralizedTime("99991231235959Z")));
    body.setSubjectPublicKeyInfo(SubjectPublicKeyInfo.getInstance(keys.getPublic().getEncoded()));
    GeneralNames names = new GeneralNames(new GeneralName(GeneralName.dNSName, NAME));
    body.setExtensions(
        new Extensions(Extension.create(Extension.subjectAlternativeName, false, names)));
    return body.generateTBSCertificate();
  }

  /** The SHA-256 of the certificate, in hex, for {@link Trust#pinned}. It is no secret. */
  public String pin() {
    return pinOf(chain[0]);
  }

  static String pinOf(X509Certificate certificate) {
    try {
      return HexFormat.of().formatHex(Sha256.of(certificate.getEncoded()));
    } catch (GeneralSecurityException broken) {
      throw new IllegalArgumentException("The certificate cannot be encoded.", broken);
    }
  }
}
