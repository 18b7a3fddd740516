<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Service;

use GuzzleHttp\Exception\GuzzleException;
use MediaWiki\Extension\Footpath\JsonFields;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Extension\Footpath\Status\StatusStore;
use MediaWiki\Http\HttpRequestFactory;
use Psr\Log\LoggerInterface;
use UnexpectedValueException;
use Wikimedia\ObjectCache\BagOStuff;

/** Sends signed requests to the sidecar's query service. docs/protocol-service.md is the contract. */
class ServiceConnection {

	/** For the questions that a member asks on purpose, and would rather wait for. */
	private const PATIENT_SECONDS = 5;
	/** These come at once from a service that works, and must not shut other readers out. */
	private const PROMPT_REFUSALS = [ 400, 413, 503 ];

	public function __construct(
		private readonly Settings $settings,
		private readonly StatusStore $statuses,
		private readonly HttpRequestFactory $http,
		private readonly BagOStuff $stash,
		private readonly LoggerInterface $logger
	) {
	}

	/**
	 * @template T
	 * @param callable(JsonFields):T $read
	 * @param string $circuit Names a breaker of its own, for questions whose slowness says nothing about the others
	 * @return T|null Null without a usable answer
	 */
	public function ask(
		string $path,
		array $fields,
		callable $read,
		bool $patient = false,
		string $circuit = ''
	): mixed {
		$url = $this->url();
		$breaker = new CircuitBreaker( $this->stash, $circuit . $url );
		if ( $url === '' || $this->settings->secret === '' || !$breaker->admits() ) {
			return null;
		}
		if ( !empty( $fields['member'] ) && !$this->statuses->tenure()->covers( $fields['member'] ) ) {
			// The sidecar has nothing of so new an account, unless its id was another's before a restore.
			$fields['member'] = 0;
		}
		$timeout = max( $this->settings->serviceTimeout, $patient ? self::PATIENT_SECONDS : 0 );
		$body = json_encode( [ 'time' => time() ] + $fields, JSON_UNESCAPED_UNICODE | JSON_THROW_ON_ERROR );
		try {
			// MediaWiki's own `noProxy` would still let the environment's proxy through.
			$client = $this->http->createGuzzleClient( [ 'timeout' => $timeout, 'connect_timeout' => $timeout ] );
			$response = $client->post( $url . $path, [
				'proxy' => '',
				'allow_redirects' => false,
				'http_errors' => false,
				'body' => $body,
				'headers' => [
					'Content-Type' => 'application/json',
					'X-Footpath-Signature' => hash_hmac( 'sha256', "$path\n$body", $this->settings->secret ),
				],
			] );
			$status = $response->getStatusCode();
			if ( $status !== 200 && !in_array( $status, self::PROMPT_REFUSALS, true ) ) {
				throw new UnexpectedValueException( "status $status" );
			}
			$answer = $status === 200 ? $read( JsonFields::fromJson( (string)$response->getBody() ) ) : null;
		} catch ( GuzzleException | UnexpectedValueException $problem ) {
			$this->logger->warning( 'The query service failed at {url}: {problem}', [
				'url' => $url . $path,
				'problem' => $problem->getMessage(),
			] );
			$breaker->noteFailure();
			return null;
		}
		if ( $status !== 200 ) {
			$this->logger->info( 'The query service refused {url} with status {status}', [
				'url' => $url . $path,
				'status' => $status,
			] );
		}
		$breaker->noteSuccess();
		return $answer;
	}

	private function url(): string {
		if ( $this->settings->serviceUrl !== '' ) {
			return $this->settings->serviceUrl;
		}
		$port = $this->statuses->status()->servicePort;
		return $port ? "http://127.0.0.1:$port" : '';
	}
}
